package dev.ladle.worker.db.mysql;

import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Moments;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Guesses at a value between two others. A wrong guess costs a probe, since the database checks each. */
final class Midpoints {
    private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyz";

    private Midpoints() {}

    /** The best guesses first. None if the two are the same. */
    static List<String> between(ColumnType type, String low, String high) {
        if (low.equals(high)) {
            return List.of();
        }
        Stream<String> guesses = switch (type) {
            case INT, LONG, UNSIGNED_LONG, DECIMAL, FLOAT, DOUBLE ->
                Stream.of(number(new BigDecimal(low), new BigDecimal(high), type.isInteger()));
            case DATE, TIMESTAMP, INSTANT -> moment(low, high).stream();
            case STRING -> text(low, high);
            case BINARY -> text(low, high).map(hex -> hex.length() % 2 == 0 ? hex : hex + "0");
            default -> Stream.empty();
        };
        return Stream.concat(guesses, Stream.of(high)).distinct().toList();
    }

    private static String number(BigDecimal low, BigDecimal high, boolean whole) {
        BigDecimal middle = low.add(high).divide(BigDecimal.valueOf(2), MathContext.DECIMAL128);
        return whole ? middle.setScale(0, RoundingMode.CEILING).toPlainString() : middle.toString();
    }

    private static Optional<String> moment(String low, String high) {
        // A zero date is no day, but sorts before them all.
        OffsetDateTime from = Moments.parse(low, ZoneOffset.UTC).orElse(Instant.EPOCH.atOffset(ZoneOffset.UTC));
        return Moments.parse(high, ZoneOffset.UTC)
                .map(to -> from.plus(Duration.between(from, to).dividedBy(2)).truncatedTo(ChronoUnit.SECONDS))
                .map(middle -> high.length() == Moments.DATE_LENGTH
                        ? middle.toLocalDate().toString()
                        : Moments.spell(middle.toLocalDateTime()));
    }

    /** The common start, followed by a character between the first two that differ, or else by the higher of them. */
    private static Stream<String> text(String low, String high) {
        int[] from = low.codePoints().map(Character::toLowerCase).toArray();
        int[] to = high.codePoints().map(Character::toLowerCase).toArray();
        int at = Arrays.mismatch(from, to);
        if (at < 0 || at == to.length) {
            return Stream.empty();
        }
        String prefix = high.substring(0, high.offsetByCodePoints(0, at));
        int first = at < from.length ? from[at] : '0';
        int last = high.codePointAt(prefix.length());
        boolean alphanumeric = ALPHABET.indexOf(first) >= 0 && ALPHABET.indexOf(to[at]) >= 0;
        int middle = alphanumeric
                ? ALPHABET.charAt((ALPHABET.indexOf(first) + ALPHABET.indexOf(to[at]) + 1) / 2)
                : (first + to[at] + 1) / 2;
        return IntStream.of(Character.isUpperCase(last) ? Character.toUpperCase(middle) : middle, last)
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .mapToObj(point -> prefix + Character.toString(point));
    }
}
