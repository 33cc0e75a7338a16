package dev.ladle.worker.db;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;

/** Helps dialects to read a result's metadata. */
public final class Columns {
    private Columns() {}

    /** The column at a JDBC index, given the type that the dialect chose for it. */
    public static Column read(ResultSetMetaData result, int index, ColumnType type, ZoneId zone) throws SQLException {
        return new Column(
                result.getColumnLabel(index),
                type,
                result.getColumnTypeName(index),
                result.getPrecision(index),
                result.getScale(index),
                result.isNullable(index) != ResultSetMetaData.columnNoNulls,
                zone.getId());
    }

    /** A number as SQL, after making sure that it is nothing else. */
    public static String number(Column column, String value) {
        if (!value.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")) {
            throw LadleException.invalid(
                    "'%s' is not a number, and the column %s holds numbers.".formatted(value, column.name()), "");
        }
        return value;
    }
}
