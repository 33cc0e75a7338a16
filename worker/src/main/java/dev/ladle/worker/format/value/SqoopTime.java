package dev.ladle.worker.format.value;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Epochs;
import dev.ladle.worker.batch.Numbers;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Sqoop's epoch times, which are those of {@link java.sql.Timestamp}: a clock time is placed in a zone, and before 1900
 * the old calendar classes decide, with their Julian years. Sqoop's readers expect just that.
 */
final class SqoopTime {
    private static final int FIRST_MODERN_YEAR = 1901;
    private static final Instant FIRST_MODERN_INSTANT = Instant.parse("1900-07-01T00:00:00Z");

    private final ColumnType type;
    private final ZoneId zone;

    SqoopTime(Column column) {
        type = column.type();
        zone = column.zoneId();
    }

    /** Throws {@link DateTimeException} for a value that would not read back, such as a time that the zone skips. */
    Instant toInstant(byte[] value, int start, int length) {
        if (type == ColumnType.INSTANT) {
            return Epochs.instant(value, start, length, zone);
        }
        LocalDateTime clock = type == ColumnType.TIME
                ? LocalDate.EPOCH.atTime(LocalTime.parse(Numbers.ascii(value, start, length)))
                : Epochs.clock(value, start, length);
        Instant instant = clock.getYear() >= FIRST_MODERN_YEAR
                ? clock.atZone(zone).withLaterOffsetAtOverlap().toInstant()
                : inOldCalendar(clock);
        LocalDateTime back = clockAt(instant);
        if (type == ColumnType.DATE ? !back.toLocalDate().equals(clock.toLocalDate()) : !back.equals(clock)) {
            throw new DateTimeException("skipped");
        }
        return instant;
    }

    String spell(Instant instant) {
        return switch (type) {
            case INSTANT -> Epochs.spell(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), type);
            case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(clockAt(instant));
            default -> Epochs.spell(clockAt(instant), type);
        };
    }

    private Instant inOldCalendar(LocalDateTime clock) {
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        calendar.clear();
        calendar.set(
                clock.getYear(),
                clock.getMonthValue() - 1,
                clock.getDayOfMonth(),
                clock.getHour(),
                clock.getMinute(),
                clock.getSecond());
        return calendar.toInstant().plusNanos(clock.getNano());
    }

    private LocalDateTime clockAt(Instant instant) {
        if (instant.isAfter(FIRST_MODERN_INSTANT)) {
            return LocalDateTime.ofInstant(instant, zone);
        }
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        calendar.setTimeInMillis(instant.toEpochMilli());
        int year = calendar.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - calendar.get(Calendar.YEAR)
                : calendar.get(Calendar.YEAR);
        return LocalDateTime.of(
                year,
                calendar.get(Calendar.MONTH) + 1,
                calendar.get(Calendar.DAY_OF_MONTH),
                calendar.get(Calendar.HOUR_OF_DAY),
                calendar.get(Calendar.MINUTE),
                calendar.get(Calendar.SECOND),
                instant.getNano());
    }
}
