package dev.ladle.worker.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.jdbc.JdbcConnection;
import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.run.RunIds;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Bytes;
import dev.ladle.worker.batch.Moments;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Loader;
import dev.ladle.worker.db.Parameters;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.TabSeparated;
import dev.ladle.worker.db.TableName;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Inserts through LOAD DATA LOCAL where the server allows it, and otherwise many rows to a statement. LOAD DATA turns
 * errors into warnings and skips rows, so both are checked.
 */
final class MySqlLoader implements Loader {
    private static final Set<String> MODES_THAT_REFUSE_STORED_VALUES =
            Set.of("NO_ZERO_DATE", "NO_ZERO_IN_DATE", "TRADITIONAL", "NO_BACKSLASH_ESCAPES", "");

    private static final Pattern ENFORCED_CHECK = Pattern.compile("(?m)^  .*? (CHECK \\(.*\\)),?$");

    private final Session session;
    private final Optional<Path> spool;
    private final Bytes buffer = new Bytes(64 << 10);

    MySqlLoader(Session session, List<Field> fields) {
        this.session = session;
        // Strict, so that nothing is cut to fit; and an id of 0 or a zero date stays what it is.
        Stream<String> kept = Stream.of(session.scalar("SELECT @@sql_mode").split(","))
                .filter(mode -> !MODES_THAT_REFUSE_STORED_VALUES.contains(mode));
        session.execute("SET sql_mode = '%s'"
                .formatted(Stream.concat(kept, Stream.of("STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO"))
                        .collect(joining(","))));
        if (fields.stream()
                .anyMatch(field ->
                        field.type() == ColumnType.INSTANT && !(field.column().zoneId() instanceof ZoneOffset))) {
            session.execute("SET time_zone = '+00:00'");
        }
        String directory = session.call(connection -> connection
                .unwrap(JdbcConnection.class)
                .getPropertySet()
                .getStringProperty(PropertyKey.allowLoadLocalInfileInPath)
                .getValue());
        spool = Optional.ofNullable(directory)
                .filter(any -> session.scalar("SELECT @@local_infile").matches("1|ON"))
                .map(name -> Path.of(name, RunIds.next()));
    }

    /** The clock time of an instant in the session, which is on UTC unless the server's own zone never changes. */
    static String clockOf(Column column, String value) {
        ZoneId sessionZone = column.zoneId() instanceof ZoneOffset fixed ? fixed : ZoneOffset.UTC;
        return Moments.parse(value, column.zoneId())
                .map(instant ->
                        Moments.spell(instant.atZoneSameInstant(sessionZone).toLocalDateTime()))
                .orElse(value);
    }

    @Override
    public void insert(String table, List<Field> fields, Batch rows, int from, int to) throws SQLException {
        // One row goes as an INSERT, whose error says more than a warning does.
        if (spool.isEmpty() || to - from == 1) {
            Parameters.insert(session, table, fields, rows, from, to);
            return;
        }
        writeSpool(spool.get(), fields, rows, from, to);
        List<String> columns = new ArrayList<>();
        List<String> conversions = new ArrayList<>();
        for (Field field : fields) {
            String variable = "@v" + columns.size();
            String conversion = field.type() == ColumnType.BINARY
                    ? "UNHEX(%s)"
                    : MySqlTypes.takesOnlyNumbers(field.column()) ? "CAST(%s AS UNSIGNED)" : "";
            columns.add(conversion.isEmpty() ? field.reference() : variable);
            if (!conversion.isEmpty()) {
                conversions.add(field.reference() + " = " + conversion.formatted(variable));
            }
        }
        try (Statement statement = session.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            long loaded = statement.executeLargeUpdate(
                    "LOAD DATA LOCAL INFILE '%s' INTO TABLE %s CHARACTER SET utf8mb4 (%s)%s"
                            .formatted(
                                    spool.get().toString().replace("\\", "\\\\").replace("'", "''"),
                                    table,
                                    String.join(", ", columns),
                                    conversions.isEmpty() ? "" : " SET " + String.join(", ", conversions)));
            if (loaded != to - from || statement.getWarnings() != null) {
                throw new SQLException("LOAD DATA skipped or changed a row", "22000");
            }
        }
    }

    private void writeSpool(Path file, List<Field> fields, Batch rows, int from, int to) {
        ColumnType[] types = TabSeparated.types(fields);
        int[] instants = IntStream.range(0, types.length)
                .filter(i -> types[i] == ColumnType.INSTANT)
                .toArray();
        Batch shifted = new Batch(types.length);
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int row = from; row < to; row++) {
                if (instants.length == 0) {
                    TabSeparated.write(types, rows, row, "", buffer);
                } else {
                    shifted.clear();
                    shifted.addRow(rows, row);
                    IntStream.of(instants)
                            .filter(i -> !shifted.isNull(i))
                            .forEach(i -> shifted.replace(
                                    i,
                                    clockOf(fields.get(i).column(), shifted.text(i))
                                            .getBytes(UTF_8)));
                    TabSeparated.write(types, shifted, 0, "", buffer);
                }
                if (buffer.size() >= 48 << 10 || row == to - 1) {
                    out.write(buffer.array(), 0, buffer.size());
                    buffer.clear();
                }
            }
        } catch (IOException e) {
            throw LadleException.cannot("write " + file, e);
        }
    }

    @Override
    public Optional<String> scratchTable(String name, String table, List<Field> fields, List<String> constraints) {
        try {
            session.execute("CREATE TEMPORARY TABLE %s %s ENGINE = InnoDB SELECT %s FROM %s LIMIT 0"
                    .formatted(
                            name,
                            constraints.isEmpty() ? "" : "(" + String.join(", ", constraints) + ")",
                            Field.references(fields),
                            table));
            return Optional.of(name);
        } catch (LadleException notAllowed) {
            return Optional.empty();
        }
    }

    @Override
    public String updateFrom(String table, String source, List<Field> changed, String match) {
        return "UPDATE %s s JOIN %s t ON %s SET %s"
                .formatted(
                        source,
                        table,
                        match,
                        changed.stream()
                                .map(field -> "t." + field.reference() + " = s." + field.reference())
                                .collect(joining(", ")));
    }

    @Override
    public Optional<Rules> rulesIfIrrevocable(TableName table) {
        String engine = MySqlDialect.engine(session, table);
        if (engine.isEmpty()
                || session.scalar("SELECT transactions FROM information_schema.engines WHERE engine = "
                                + MySqlDialect.text(engine))
                        .equals("YES")) {
            return Optional.empty();
        }
        String definition =
                session.rows("SHOW CREATE TABLE " + table.sql(session)).get(0).getOrDefault("create table", "");
        return Optional.of(new Rules(
                List.copyOf(MySqlDialect.indexes(session, table, index -> "0".equals(index.get("non_unique")))
                        .values()),
                ENFORCED_CHECK
                        .matcher(definition)
                        .results()
                        .map(check -> check.group(1))
                        .toList()));
    }

    @Override
    public void close() {
        spool.ifPresent(file -> file.toFile().delete());
    }
}
