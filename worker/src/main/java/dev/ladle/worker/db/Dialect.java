package dev.ladle.worker.db;

import dev.ladle.core.data.Column;
import dev.ladle.worker.batch.RowSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** All that differs between databases. The defaults are standard SQL and JDBC. */
public interface Dialect {
    Connection connect(String url, Properties login) throws SQLException;

    /** The fields of a statement's result, found without running it. {@code zone} is the job's. */
    List<Field> describe(Session session, String sql, ZoneId zone);

    /** Streams a statement's rows, at most {@code limit} of them if that is not 0. */
    RowSource stream(Session session, String sql, List<Column> columns, long limit);

    /** A value, as {@link Session#values} spells it, in a form that is never read as anything but that value. */
    String literal(Column column, String value);

    default String compare(Field field, String operator, String value) {
        return field.reference() + " " + operator + " " + literal(field.column(), value);
    }

    Snapshots snapshots();

    Statistics statistics();

    default List<String> primaryKey(Session session, TableName table) {
        return session.call(connection -> {
            Map<Integer, String> columns = new TreeMap<>();
            String schema = table.schema().isPresent() ? table.schema().get() : connection.getSchema();
            try (ResultSet key = connection.getMetaData().getPrimaryKeys(null, schema, table.name())) {
                while (key.next()) {
                    columns.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
                }
            }
            return List.copyOf(columns.values());
        });
    }

    /** A statement whose result is fetched as it is read, and not all at once. */
    default Statement streamingStatement(Connection connection) throws SQLException {
        return connection.createStatement();
    }

    default List<String> databases(Session session) {
        return session.call(connection -> {
            List<String> names = new ArrayList<>();
            try (ResultSet catalogs = connection.getMetaData().getCatalogs()) {
                while (catalogs.next()) {
                    names.add(catalogs.getString(1));
                }
            }
            return names;
        });
    }

    default List<String> tables(Session session, Optional<String> schema) {
        return session.call(connection -> {
            List<String> names = new ArrayList<>();
            String wanted = schema.isPresent() ? schema.get() : connection.getSchema();
            try (ResultSet tables = connection.getMetaData().getTables(null, wanted, "%", new String[] {"TABLE"})) {
                while (tables.next()) {
                    // The schema was taken as a pattern, in which _ matches anything.
                    if (wanted == null || wanted.equals(tables.getString("TABLE_SCHEM"))) {
                        names.add(tables.getString("TABLE_NAME"));
                    }
                }
            }
            return names;
        });
    }
}
