package dev.ladle.core.data;

import java.time.ZoneId;

/**
 * One column of a result.
 *
 * @param databaseType the type's name in its database
 * @param precision a decimal's digits, or 0 if it has no bound
 * @param scale the digits after the point, of a decimal or of seconds
 * @param zone the id of the zone whose clock an instant is shown on, and in which other dates become epoch times
 */
public record Column(
        String name, ColumnType type, String databaseType, int precision, int scale, boolean nullable, String zone) {
    public Column withType(ColumnType other) {
        return new Column(name, other, databaseType, precision, scale, nullable, zone);
    }

    public Column withDatabaseType(String other) {
        return new Column(name, type, other, precision, scale, nullable, zone);
    }

    public Column withZone(ZoneId other) {
        return new Column(name, type, databaseType, precision, scale, nullable, other.getId());
    }

    public ZoneId zoneId() {
        return ZoneId.of(zone);
    }
}
