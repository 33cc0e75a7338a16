package dev.ladle.worker.db.mysql;

import com.mysql.cj.MysqlType;
import com.mysql.cj.conf.PropertyDefinitions.ZeroDatetimeBehavior;
import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.jdbc.JdbcConnection;
import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.db.Columns;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Maps MySQL's columns to Ladle's types, and selects each so that its text is exact. */
final class MySqlTypes {
    private static final int ENUM_FLAG = 0x100;
    private static final int SET_FLAG = 0x800;

    private MySqlTypes() {}

    static List<Field> describe(Session session, String sql, ZoneId zone) {
        return session.call(connection -> {
            JdbcConnection driver = connection.unwrap(JdbcConnection.class);
            boolean zeroDatesAsNull = driver.getPropertySet()
                            .getProperty(PropertyKey.zeroDateTimeBehavior)
                            .getValue()
                    == ZeroDatetimeBehavior.CONVERT_TO_NULL;
            // The server prepares the statement and tells its columns, without running it.
            try (PreparedStatement statement = driver.serverPrepareStatement(sql)) {
                ResultSetMetaData result = statement.getMetaData();
                if (result == null) {
                    throw LadleException.invalid("The statement returns no rows.", "Give a SELECT.");
                }
                com.mysql.cj.result.Field[] details = result.unwrap(com.mysql.cj.jdbc.result.ResultSetMetaData.class)
                        .getFields();
                boolean hasInstants =
                        Stream.of(details).anyMatch(detail -> detail.getMysqlType() == MysqlType.TIMESTAMP);
                ZoneId serverZone = hasInstants ? ServerZone.find(session, zone) : zone;
                List<Field> fields = new ArrayList<>();
                for (int i = 0; i < details.length; i++) {
                    Column read = Columns.read(result, i + 1, typeOf(details[i]), zone);
                    // JDBC's scale is 0 for these, whatever digits of a second they keep.
                    Column column = read.type().isDated() || read.type() == ColumnType.TIME
                            ? read.withDigits(read.precision(), Math.min(6, details[i].getDecimals()))
                            : read;
                    Field field = field(
                            column.type() == ColumnType.INSTANT ? column.withZone(serverZone) : column,
                            details[i],
                            session.quote(column.name()));
                    fields.add(zeroDatesAsNull && column.type().isDated() ? zeroAsNull(field) : field);
                }
                return fields;
            }
        });
    }

    private static ColumnType typeOf(com.mysql.cj.result.Field field) {
        return switch (field.getMysqlType()) {
            case BOOLEAN -> ColumnType.FLAG;
            // The driver reports TINYINT(1) as a bit, unless the URL has tinyInt1isBit=false.
            case BIT ->
                field.getMysqlTypeId() != MysqlType.FIELD_TYPE_BIT
                        ? ColumnType.FLAG
                        : field.getLength() == 1
                                ? ColumnType.BOOLEAN
                                : field.getLength() < 64 ? ColumnType.LONG : ColumnType.UNSIGNED_LONG;
            case TINYINT, TINYINT_UNSIGNED, SMALLINT, SMALLINT_UNSIGNED, MEDIUMINT, INT, YEAR -> ColumnType.INT;
            case MEDIUMINT_UNSIGNED, INT_UNSIGNED, BIGINT -> ColumnType.LONG;
            case BIGINT_UNSIGNED -> ColumnType.UNSIGNED_LONG;
            case DECIMAL, DECIMAL_UNSIGNED -> ColumnType.DECIMAL;
            case FLOAT, FLOAT_UNSIGNED -> ColumnType.FLOAT;
            case DOUBLE, DOUBLE_UNSIGNED -> ColumnType.DOUBLE;
            case DATE -> ColumnType.DATE;
            case TIME -> ColumnType.TIME;
            case DATETIME -> ColumnType.TIMESTAMP;
            case TIMESTAMP -> ColumnType.INSTANT;
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB, GEOMETRY, VECTOR -> ColumnType.BINARY;
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT, ENUM, SET, JSON, NULL, UNKNOWN ->
                ColumnType.STRING;
        };
    }

    private static Field field(Column column, com.mysql.cj.result.Field detail, String reference) {
        String expression = reference;
        if (column.type() == ColumnType.FLOAT) {
            expression = reference + " + 0e0"; // As a double, since a FLOAT's own text has just six digits.
        } else if (detail.isZeroFill() || detail.getMysqlTypeId() == MysqlType.FIELD_TYPE_BIT) {
            expression = reference + " + 0";
        } else if (column.type() == ColumnType.INSTANT && !(column.zoneId() instanceof ZoneOffset)) {
            expression = ServerZone.withOffset(reference);
        }
        // The driver calls these two CHAR, but they do not sort as text does.
        boolean listed = (detail.getFlags() & (ENUM_FLAG | SET_FLAG)) != 0;
        return new Field(
                listed ? column.withDatabaseType((detail.getFlags() & SET_FLAG) != 0 ? "SET" : "ENUM") : column,
                reference,
                expression);
    }

    /** As text, "0" would be the bits of that character, or the year 2000. */
    static boolean takesOnlyNumbers(Column column) {
        return (column.databaseType().equals("BIT") && column.type() != ColumnType.FLAG)
                || column.databaseType().equals("YEAR");
    }

    /** What zeroDateTimeBehavior=convertToNull in the URL asks for. */
    private static Field zeroAsNull(Field field) {
        return new Field(
                field.column(),
                field.reference(),
                "IF(%s + 0 = 0, NULL, %s)".formatted(field.reference(), field.expression()));
    }
}
