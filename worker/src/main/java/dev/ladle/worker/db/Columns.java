package dev.ladle.worker.db;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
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

    /** The usual meaning of one of {@link Types}. */
    public static ColumnType typeOf(int jdbcType) {
        return switch (jdbcType) {
            case Types.BOOLEAN, Types.BIT -> ColumnType.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> ColumnType.INT;
            case Types.BIGINT -> ColumnType.LONG;
            case Types.DECIMAL, Types.NUMERIC -> ColumnType.DECIMAL;
            case Types.REAL -> ColumnType.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> ColumnType.DOUBLE;
            case Types.DATE -> ColumnType.DATE;
            case Types.TIME -> ColumnType.TIME;
            case Types.TIMESTAMP -> ColumnType.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> ColumnType.INSTANT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB, Types.JAVA_OBJECT -> ColumnType.BINARY;
            default -> ColumnType.STRING;
        };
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
