package dev.ladle.worker.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ladle.core.data.ColumnType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts between the spelling of dates and numbers that count from 1970, for every year that a database has. */
public final class Epochs {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final Pattern DISTANT = Pattern.compile("([+-]?\\d{4,9})(-\\d\\d-\\d\\d.*?)( BC)?");

    private Epochs() {}

    /** 1 for infinity, -1 for minus infinity, and otherwise 0. */
    public static int infinity(byte[] value, int start, int length) {
        return value[start + length - 1] != 'y' ? 0 : value[start] == '-' ? -1 : 1;
    }

    /** The clock time of a finite date or timestamp. Throws {@link DateTimeException} for one such as 0000-00-00. */
    public static LocalDateTime clock(byte[] value, int start, int length) {
        if (Moments.isOrdinary(value, start, length)) {
            return Moments.clock(value, start, length);
        }
        Matcher distant = distant(value, start, length);
        int year = Integer.parseInt(distant.group(1));
        byte[] inLeapYear = ("2000" + distant.group(2)).getBytes(US_ASCII);
        LocalDateTime clock = Moments.clock(inLeapYear, 0, inLeapYear.length);
        return LocalDate.of(distant.group(3) == null ? year : 1 - year, clock.getMonth(), clock.getDayOfMonth())
                .atTime(clock.toLocalTime());
    }

    /** A finite instant, which is in {@code zone} unless it has an offset. */
    public static Instant instant(byte[] value, int start, int length, ZoneId zone) {
        LocalDateTime clock = clock(value, start, length);
        if (!Moments.isOrdinary(value, start, length)) {
            byte[] inLeapYear = ("2000" + distant(value, start, length).group(2)).getBytes(US_ASCII);
            return at(clock, inLeapYear, 0, inLeapYear.length, zone);
        }
        return at(clock, value, start, length, zone);
    }

    private static Instant at(LocalDateTime clock, byte[] value, int start, int length, ZoneId zone) {
        int clockEnd = Moments.clockEnd(value, start, length);
        return clockEnd < start + length
                ? clock.toInstant(Moments.offset(value, clockEnd, start + length))
                : clock.atZone(zone).toInstant();
    }

    private static Matcher distant(byte[] value, int start, int length) {
        Matcher distant = DISTANT.matcher(new String(value, start, length, ISO_8859_1));
        if (!distant.matches()) {
            throw new DateTimeException("not a date");
        }
        return distant;
    }

    /** Throws {@link ArithmeticException} beyond the year 294247. */
    public static long micros(long seconds, int nanos) {
        return Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), nanos / 1000);
    }

    public static Instant ofMicros(long micros) {
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
    }

    public static String spellInfinity(long sign) {
        return sign < 0 ? "-infinity" : "infinity";
    }

    /** A clock time as a value of a dated column. An instant is taken to be in UTC. */
    public static String spell(LocalDateTime clock, ColumnType type) {
        int year = clock.getYear();
        boolean ordinary = year >= 1 && year <= 9999;
        String text = Moments.spell(ordinary ? clock : clock.withYear(2000));
        text = type == ColumnType.DATE
                ? text.substring(0, Moments.DATE_LENGTH)
                : type == ColumnType.INSTANT ? text + "+00" : text;
        return ordinary
                ? text
                : "%04d%s%s".formatted(year < 1 ? 1 - year : year, text.substring(4), year < 1 ? " BC" : "");
    }
}
