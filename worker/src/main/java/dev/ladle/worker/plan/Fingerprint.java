package dev.ladle.worker.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Numbers;
import dev.ladle.worker.db.Dialect;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Key;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Tells the rows of an overlap apart by 64 bits each. Where the database can compute those, it can also sum them up, and
 * an overlap that has not changed then costs one row to check.
 *
 * @param identity selects a row again, once its fingerprint was found to be new
 * @param parts all that goes into the fingerprint, starting with the identity
 * @param computed whether the identity is the one number that is the fingerprint
 */
record Fingerprint(Key identity, List<Field> parts, boolean computed) {
    /** The first is beyond 32 bits, which makes the database do the arithmetic in 64. */
    private static final long[] PRIMES = {2_147_483_659L, 998_244_353, 2_147_483_647};

    /**
     * @param key tells one row from another, if it is not empty
     * @param content tells the versions of a row apart; empty if they do not matter
     */
    static Fingerprint of(Dialect dialect, Field check, List<Field> key, List<Field> content) {
        List<Field> identity = key.isEmpty() ? List.of(check) : key;
        List<Field> parts =
                Stream.concat(identity.stream(), content.stream()).distinct().toList();
        if (parts.size() == 1
                && (parts.get(0).type() == ColumnType.INT || parts.get(0).type() == ColumnType.LONG)) {
            return new Fingerprint(new Key(dialect, parts), parts, true);
        }
        return dialect.digest(parts)
                .map(sql -> List.of(Field.plain(new Column("digest", ColumnType.LONG, "", 0, 0, false, "UTC"), sql)))
                .map(digest -> new Fingerprint(new Key(dialect, digest), digest, true))
                .orElse(new Fingerprint(new Key(dialect, identity), parts, false));
    }

    /** Of a row whose first cells are the parts. */
    long of(Batch rows, int row) {
        int first = rows.cell(row, 0);
        if (computed) {
            return rows.isNull(first) ? 0 : Numbers.toLong(rows.bytes(), rows.start(first), rows.length(first));
        }
        UUID digest = UUID.nameUUIDFromBytes(IntStream.range(0, parts.size())
                .mapToObj(i -> rows.isNull(first + i)
                        ? "-"
                        : rows.length(first + i) + ":"
                                + rows.literal(first + i, parts.get(i).type()))
                .collect(joining())
                .getBytes(UTF_8));
        return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
    }

    /** Whether a relation's rows have just these fingerprints; false also where the database cannot say. */
    boolean matches(Session session, Relation rows, long[] prints) {
        if (!computed || session.dialect().digest(parts).isEmpty()) {
            return false;
        }
        String sums =
                "SELECT COUNT(*) AS n, COALESCE(SUM(f %% %d), 0) AS a, COALESCE(SUM((f %% %d) * (f %% %d) %% %d), 0) AS b FROM (%s) prints"
                        .formatted(
                                PRIMES[0],
                                PRIMES[0],
                                PRIMES[1],
                                PRIMES[2],
                                rows.select(parts.get(0).expression() + " AS f"));
        List<Long> expected = List.of(
                (long) prints.length,
                LongStream.of(prints).map(print -> print % PRIMES[0]).sum(),
                LongStream.of(prints)
                        .map(print -> (print % PRIMES[0]) * (print % PRIMES[1]) % PRIMES[2])
                        .sum());
        return session.rows(sums).get(0).values().stream()
                .map(Long::valueOf)
                .toList()
                .equals(expected);
    }

    /** A condition that selects the rows with these identities. */
    String selecting(Collection<List<String>> identities) {
        Field only = identity.fields().get(0);
        return identity.fields().size() == 1 && only.type() != ColumnType.INSTANT
                ? identities.stream()
                        .map(key -> identity.dialect().literal(only.column(), key.get(0)))
                        .collect(joining(", ", only.reference() + " IN (", ")"))
                : identities.stream().map(identity::equalTo).collect(joining(") OR (", "(", ")"));
    }
}
