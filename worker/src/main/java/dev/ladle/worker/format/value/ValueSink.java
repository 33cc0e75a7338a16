package dev.ladle.worker.format.value;

import java.io.IOException;
import java.math.BigInteger;

/** Takes the values of one column. A format implements the methods that the encodings it has will call. */
public interface ValueSink {
    void putNull() throws IOException;

    /** Comes before each value that is not NULL. */
    default void beginValue() throws IOException {}

    void putBoolean(boolean value) throws IOException;

    void putInt(int value) throws IOException;

    void putLong(long value) throws IOException;

    void putFloat(float value) throws IOException;

    void putDouble(double value) throws IOException;

    void putBytes(byte[] value, int start, int length) throws IOException;

    default void putString(byte[] value, int start, int length) throws IOException {
        putBytes(value, start, length);
    }

    /** A decimal of up to 18 digits, without its point. */
    default void putDecimal(long unscaled) throws IOException {
        putDecimal(BigInteger.valueOf(unscaled));
    }

    default void putDecimal(BigInteger unscaled) throws IOException {
        byte[] bytes = unscaled.toByteArray();
        putBytes(bytes, 0, bytes.length);
    }

    default void putMicros(long micros) throws IOException {
        putLong(micros);
    }
}
