package dev.ladle.worker.db.generic;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Moments;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.db.Columns;
import dev.ladle.worker.db.Dialect;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.Snapshots;
import dev.ladle.worker.db.Statistics;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** The dialect of every database that has none of its own, H2 among them. */
public final class GenericDialect implements Dialect {
    private final Driver driver;
    private final Optional<Integer> fetchSize;
    private final boolean dirtyReads;

    public GenericDialect(Driver driver, Optional<Integer> fetchSize, boolean dirtyReads) {
        this.driver = driver;
        this.fetchSize = fetchSize;
        this.dirtyReads = dirtyReads;
    }

    @Override
    public Connection connect(String url, Properties login) throws SQLException {
        if (url.startsWith("jdbc:h2:") && !url.toUpperCase(Locale.ROOT).matches(".*;(IFEXISTS|INIT)=.*")) {
            login.setProperty("IFEXISTS", "TRUE"); // Or H2 would answer a mistyped path with a new database.
        }
        Connection connection = driver.connect(url, login);
        if (connection == null) {
            throw new SQLException(driver.getClass().getName() + " does not take this URL");
        }
        return connection;
    }

    @Override
    public List<Field> describe(Session session, String sql, ZoneId zone) {
        return session.call(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                ResultSetMetaData result = statement.getMetaData();
                List<Field> fields = new ArrayList<>();
                for (int i = 1; i <= result.getColumnCount(); i++) {
                    Column column = Columns.read(
                            result, i, is(session, "SQLite") ? sqliteTypeOf(result, i) : typeOf(result, i), zone);
                    String reference = session.quote(column.name());
                    // H2's own text for these leaves its strings unquoted, and so does not read back.
                    boolean nested = is(session, "H2")
                            && (result.getColumnType(i) == Types.ARRAY
                                    || column.databaseType().startsWith("ROW("));
                    fields.add(new Field(column, reference, nested ? "CAST(" + reference + " AS JSON)" : reference));
                }
                return fields;
            }
        });
    }

    /** Whatever its declared type, a column holds 64-bit numbers, text or bytes. Dates are among the text. */
    private static ColumnType sqliteTypeOf(ResultSetMetaData result, int index) throws SQLException {
        String declared = result.getColumnTypeName(index);
        if (declared.contains("INT")) {
            return ColumnType.LONG;
        }
        return declared.matches("REAL|FLOAT|DOUBLE.*")
                ? ColumnType.DOUBLE
                : declared.equals("BLOB") ? ColumnType.BINARY : ColumnType.STRING;
    }

    private static ColumnType typeOf(ResultSetMetaData result, int index) throws SQLException {
        if (Set.of("UUID", "DECFLOAT").contains(result.getColumnTypeName(index))) {
            return ColumnType.STRING;
        }
        ColumnType type = Columns.typeOf(result.getColumnType(index));
        return switch (type) {
            case BOOLEAN ->
                result.getPrecision(index) > 1 && result.getColumnType(index) == Types.BIT ? ColumnType.STRING : type;
            case INT -> result.isSigned(index) ? type : ColumnType.LONG;
            case LONG -> result.isSigned(index) ? type : ColumnType.UNSIGNED_LONG;
            case DOUBLE -> result.getColumnClassName(index).equals(Float.class.getName()) ? ColumnType.FLOAT : type;
            default -> type;
        };
    }

    /** H2 would take a string for a JSON string, and not for the JSON that it spells. */
    @Override
    public String placeholder(Field field) {
        if (!field.expression().equals(field.reference())) {
            throw LadleException.failed(
                    "Column %s is an H2 array or row, which H2 cannot make from text."
                            .formatted(field.column().name()),
                    "Export into a JSON or VARCHAR column, or leave it out with --columns.");
        }
        return driver instanceof org.h2.Driver && field.column().databaseType().equals("JSON") ? "? FORMAT JSON" : "?";
    }

    @Override
    public RowSource stream(Session session, String sql, List<Column> columns, long limit) {
        // Drivers hold a whole fetch in memory, and a large object may be megabytes.
        boolean large = columns.stream().anyMatch(column -> !column.type().isNumber() && column.precision() > 100_000);
        return session.call(
                connection -> JdbcRows.open(connection, sql, columns, fetchSize.orElse(large ? 16 : 1000), limit));
    }

    @Override
    public String literal(Column column, String value) {
        String quoted = "'" + value.replace("'", "''") + "'";
        return switch (column.type()) {
            case INT, LONG, UNSIGNED_LONG, DECIMAL, FLOAT, DOUBLE -> Columns.number(column, value);
            case DATE -> "{d " + quoted + "}";
            case TIMESTAMP -> "{ts " + quoted + "}";
            case INSTANT ->
                "TIMESTAMP WITH TIME ZONE "
                        + Moments.parse(value, column.zoneId())
                                .map(instant -> "'" + Moments.spell(instant) + "'")
                                .orElse(quoted);
            case BINARY -> "X" + quoted;
            default -> quoted;
        };
    }

    @Override
    public Snapshots snapshots() {
        return new Snapshots() {
            @Override
            public void begin(Session session, Relation relation, ZoneId zone) {
                session.call(connection -> {
                    // In other databases the stricter levels take locks, and would hold up the writers for the whole
                    // run.
                    if (is(session, "H2")) {
                        connection.setTransactionIsolation(org.h2.engine.Constants.TRANSACTION_SNAPSHOT);
                        session.execute("SET LAZY_QUERY_EXECUTION TRUE");
                    } else if (dirtyReads
                            && connection
                                    .getMetaData()
                                    .supportsTransactionIsolationLevel(Connection.TRANSACTION_READ_UNCOMMITTED)) {
                        connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
                    }
                    connection.setAutoCommit(false);
                    return connection;
                });
            }

            @Override
            public boolean isRepeatable(Session session, Relation relation) {
                return is(session, "H2");
            }
        };
    }

    @Override
    public Statistics statistics() {
        return field ->
                field.type().isInteger() || field.type() == ColumnType.DECIMAL || field.type() == ColumnType.DATE;
    }

    private static boolean is(Session session, String product) {
        return session.call(connection -> connection.getMetaData().getDatabaseProductName())
                .equals(product);
    }
}
