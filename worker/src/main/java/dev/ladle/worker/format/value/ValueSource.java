package dev.ladle.worker.format.value;

import dev.ladle.worker.batch.Epochs;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Optional;

/** Gives the values of one column: the mirror of {@link ValueSink}. */
public interface ValueSource {
    /** Moves to the next row's value, and returns false if that is NULL. */
    boolean next() throws IOException;

    boolean getBoolean() throws IOException;

    int getInt() throws IOException;

    long getLong() throws IOException;

    float getFloat() throws IOException;

    double getDouble() throws IOException;

    byte[] getBytes() throws IOException;

    default byte[] getString() throws IOException {
        return getBytes();
    }

    default BigInteger getDecimal() throws IOException {
        return new BigInteger(getBytes());
    }

    /** Empty for an infinity, whose sign {@link #getLong} then gives. */
    default Optional<Instant> getTimestamp() throws IOException {
        long micros = getLong();
        return Math.abs(micros) == Long.MAX_VALUE ? Optional.empty() : Optional.of(Epochs.ofMicros(micros));
    }
}
