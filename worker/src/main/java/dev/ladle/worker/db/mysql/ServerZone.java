package dev.ladle.worker.db.mysql;

import static java.util.stream.Collectors.joining;

import dev.ladle.worker.db.Session;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The zone in which a session shows TIMESTAMP columns. It is left as it is, because conditions such as {@code NOW()} and
 * Sqoop's text both follow it. Servers often know it only by an abbreviation, so it is recognised by its offsets.
 */
final class ServerZone {
    private static final long HALF_YEAR_SECONDS = 15_778_800;
    /** Mid-January and mid-July of every year that a TIMESTAMP can hold. */
    private static final long[] PROBES = LongStream.range(0, 136)
            .map(half -> 1_209_600 + half * HALF_YEAR_SECONDS)
            .toArray();

    private ServerZone() {}

    /** An offset if the zone never changes; otherwise the zone that agrees best, and {@code preferred} among equals. */
    static ZoneId find(Session session, ZoneId preferred) {
        int[] offsets = session
                .column(LongStream.of(PROBES)
                        .mapToObj(second -> "SELECT TIMESTAMPDIFF(SECOND, '1970-01-01', FROM_UNIXTIME(%1$d)) - %1$d"
                                .formatted(second))
                        .collect(joining(" UNION ALL ")))
                .stream()
                .mapToInt(Integer::parseInt)
                .toArray();
        if (IntStream.of(offsets).distinct().count() == 1) {
            return ZoneOffset.ofTotalSeconds(offsets[0]);
        }
        Comparator<ZoneId> agreement = Comparator.comparingLong(zone -> IntStream.range(0, PROBES.length)
                .filter(i -> zone.getRules()
                                .getOffset(Instant.ofEpochSecond(PROBES[i]))
                                .getTotalSeconds()
                        == offsets[i])
                .count());
        return Stream.concat(
                        Stream.of(preferred),
                        ZoneId.getAvailableZoneIds().stream().sorted().map(ZoneId::of))
                .filter(zone -> !zone.getRules().isFixedOffset())
                .max(agreement)
                .orElseThrow();
    }

    /** Selects a TIMESTAMP with its true offset, so that the instant is exact even if the zone was guessed wrong. */
    static String withOffset(String reference) {
        String seconds =
                "(TIMESTAMPDIFF(SECOND, '1970-01-01', %1$s) - FLOOR(UNIX_TIMESTAMP(%1$s)))".formatted(reference);
        return "CONCAT(%s, IFNULL(CONCAT(IF(%2$s < 0, '-', '+'), LEFT(SEC_TO_TIME(ABS(%2$s)), 8)), ''))"
                .formatted(reference, seconds);
    }
}
