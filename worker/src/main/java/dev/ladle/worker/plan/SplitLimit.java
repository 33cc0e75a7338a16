package dev.ladle.worker.plan;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Epochs;
import dev.ladle.worker.batch.Moments;
import dev.ladle.worker.db.Key;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Cuts for --split-limit: ranges of at most a given width, however many that takes. */
final class SplitLimit {
    private static final int MAX_SPLITS = 100_000;

    private SplitLimit() {}

    /** Empty if the column has no such width, or if {@code parts} ranges would be narrow enough. */
    static Optional<List<List<String>>> cuts(Session session, Relation rows, Key key, int width, int parts) {
        ColumnType type = key.fields().get(0).type();
        Function<List<String>, Optional<BigInteger>> position = bound -> type.isInteger()
                ? Optional.of(new BigInteger(bound.get(0)))
                : Moments.parse(bound.get(0), ZoneOffset.UTC)
                        .filter(any -> type.isDated())
                        .map(moment -> BigInteger.valueOf(moment.toEpochSecond()));
        Optional<BigInteger> lowest = key.lowest(session, rows).flatMap(position);
        Optional<BigInteger> highest = key.highest(session, rows).flatMap(position);
        if (lowest.isEmpty() || highest.isEmpty()) {
            return Optional.empty();
        }
        BigInteger step = BigInteger.valueOf(width);
        BigInteger count = highest.get().subtract(lowest.get()).divide(step);
        if (count.compareTo(BigInteger.valueOf(MAX_SPLITS)) >= 0) {
            throw LadleException.invalid(
                    "--split-limit %d would make %d splits, and the limit is %d.".formatted(width, count, MAX_SPLITS),
                    "Raise it, or drop it: Ladle's splits are even without it.");
        }
        return Optional.of(IntStream.rangeClosed(1, count.intValue())
                        .mapToObj(i -> lowest.get().add(step.multiply(BigInteger.valueOf(i))))
                        .map(cut -> List.of(
                                type.isInteger()
                                        ? cut.toString()
                                        : Epochs.spell(
                                                LocalDateTime.ofEpochSecond(cut.longValue(), 0, ZoneOffset.UTC), type)))
                        .distinct()
                        .toList())
                .filter(cuts -> cuts.size() >= parts);
    }
}
