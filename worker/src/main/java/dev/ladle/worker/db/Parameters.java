package dev.ladle.worker.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Epochs;
import dev.ladle.worker.batch.Moments;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Binds the values of a batch to a statement. */
public final class Parameters {
    private Parameters() {}

    /** Binds one row's {@code columns}, in that order. */
    public static void bind(
            Session session, PreparedStatement statement, List<Field> fields, int[] columns, Batch rows, int row)
            throws SQLException {
        for (int i = 0; i < columns.length; i++) {
            Column column = fields.get(columns[i]).column();
            int cell = rows.cell(row, columns[i]);
            if (rows.isNull(cell)) {
                statement.setNull(i + 1, Types.NULL);
            } else if (column.type() == ColumnType.BINARY) {
                statement.setBytes(
                        i + 1,
                        Arrays.copyOfRange(rows.bytes(), rows.start(cell), rows.start(cell) + rows.length(cell)));
            } else {
                session.dialect().bind(statement, i + 1, column, rows.text(cell));
            }
        }
    }

    /** The Java value that JDBC prescribes for a type, or the text itself for one that Java has no form of. */
    static Object toObject(Column column, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        try {
            return switch (column.type()) {
                case BOOLEAN -> value.equals("1");
                case FLAG, INT, LONG -> Long.valueOf(value);
                case UNSIGNED_LONG, DECIMAL, MONEY -> new BigDecimal(value);
                case FLOAT, DOUBLE -> Double.valueOf(value);
                case DATE -> Epochs.clock(bytes, 0, bytes.length).toLocalDate();
                case TIME -> LocalTime.parse(value);
                case TIMESTAMP -> Epochs.clock(bytes, 0, bytes.length);
                case INSTANT ->
                    Moments.parse(value, column.zoneId())
                            .orElseGet(() -> Epochs.instant(bytes, 0, bytes.length, column.zoneId())
                                    .atOffset(ZoneOffset.UTC));
                case STRING, BINARY -> value;
            };
        } catch (NumberFormatException | DateTimeException e) {
            return value;
        }
    }

    /** Sends rows as one batch of a prepared INSERT, which some drivers turn into one statement. */
    public static void insert(Session session, String table, List<Field> fields, Batch rows, int from, int to)
            throws SQLException {
        String sql = "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                        table,
                        Field.references(fields),
                        fields.stream().map(session.dialect()::placeholder).collect(joining(", ")));
        execute(
                session,
                sql,
                fields,
                IntStream.range(0, fields.size()).toArray(),
                rows,
                IntStream.range(from, to).toArray());
    }

    /** Runs a statement for each of some rows, and returns how many of the table's rows each touched. */
    public static int[] execute(
            Session session, String sql, List<Field> fields, int[] columns, Batch rows, int[] picked)
            throws SQLException {
        try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
            for (int row : picked) {
                bind(session, statement, fields, columns, rows, row);
                statement.addBatch();
            }
            return picked.length == 0 ? new int[0] : statement.executeBatch();
        }
    }
}
