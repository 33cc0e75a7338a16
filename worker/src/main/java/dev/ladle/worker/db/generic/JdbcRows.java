package dev.ladle.worker.db.generic;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Moments;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.db.SqlErrors;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows read value by value from a result set. It works with any driver, and is what the fast paths are tested against. */
public final class JdbcRows implements RowSource {
    @FunctionalInterface
    private interface Reader {
        void read(ResultSet result, int index, Batch batch) throws SQLException;
    }

    private final Statement statement;
    private final ResultSet result;
    private final Reader[] readers;
    private boolean more = true;

    private JdbcRows(Statement statement, ResultSet result, List<Column> columns) {
        this.statement = statement;
        this.result = result;
        this.readers = columns.stream().map(column -> readerOf(column.type())).toArray(Reader[]::new);
    }

    public static JdbcRows open(Connection connection, String sql, List<Column> columns, int fetchSize, long limit)
            throws SQLException {
        Statement statement = connection.createStatement();
        statement.setFetchSize(limit > 0 ? (int) Math.min(limit, fetchSize) : fetchSize);
        statement.setMaxRows((int) limit);
        return new JdbcRows(statement, statement.executeQuery(sql), columns);
    }

    private static Reader readerOf(ColumnType type) {
        return switch (type) {
            case BOOLEAN ->
                (result, index, batch) -> {
                    String bit = result.getBoolean(index) ? "1" : "0";
                    batch.addText(result.wasNull() ? null : bit);
                };
            case DECIMAL, MONEY ->
                (result, index, batch) -> add(result.getBigDecimal(index), BigDecimal::toPlainString, batch);
            case FLOAT, DOUBLE -> (result, index, batch) -> add(result.getObject(index), Object::toString, batch);
            case DATE -> object(LocalDate.class, LocalDate::toString);
            case TIME -> object(LocalTime.class, DateTimeFormatter.ISO_LOCAL_TIME::format);
            case TIMESTAMP -> object(LocalDateTime.class, Moments::spell);
            case INSTANT -> object(OffsetDateTime.class, Moments::spell);
            case BINARY -> (result, index, batch) -> batch.add(result.getBytes(index));
            case FLAG, INT, LONG, UNSIGNED_LONG, STRING ->
                (result, index, batch) -> batch.addText(result.getString(index));
        };
    }

    private static <T> Reader object(Class<T> type, Function<T, String> spell) {
        return (result, index, batch) -> add(result.getObject(index, type), spell, batch);
    }

    private static <T> void add(@Nullable T value, Function<T, String> spell, Batch batch) {
        batch.addText(value == null ? null : spell.apply(value));
    }

    @Override
    public boolean fill(Batch batch) {
        try {
            while (more && !batch.isFull()) {
                more = result.next();
                for (int i = 0; more && i < readers.length; i++) {
                    readers[i].read(result, i + 1, batch);
                }
            }
            return batch.rows() > 0;
        } catch (SQLException e) {
            throw SqlErrors.reading(e);
        }
    }

    @Override
    public void abort() {
        try {
            statement.cancel();
        } catch (SQLException unsupported) {
            // The reader then stops after its next batch.
        }
    }

    @Override
    public void close() {
        try {
            statement.close();
        } catch (SQLException e) {
            throw SqlErrors.reading(e);
        }
    }
}
