package dev.ladle.worker.db.postgres;

import static java.util.stream.Collectors.joining;

import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Bytes;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Loader;
import dev.ladle.worker.db.Parameters;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.TabSeparated;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Inserts through COPY, or through INSERT where COPY cannot go: into a view, or past row-level security. */
final class CopyLoader implements Loader {
    private static final int SEND_BYTES = 64 << 10;

    private final Session session;
    private final Bytes buffer = new Bytes(2 * SEND_BYTES);
    private final Map<String, Boolean> takesCopy = new HashMap<>();

    CopyLoader(Session session, ZoneId zone) {
        this.session = session;
        session.execute("SET TIME ZONE " + PostgresSnapshots.timeZone(zone));
    }

    @Override
    public void insert(String table, List<Field> fields, Batch rows, int from, int to) throws SQLException {
        if (!takesCopy.computeIfAbsent(table, this::takesCopy)) {
            Parameters.insert(session, table, fields, rows, from, to);
            return;
        }
        ColumnType[] types = TabSeparated.types(fields);
        CopyIn copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY %s (%s) FROM STDIN".formatted(table, Field.references(fields)));
        try {
            buffer.clear();
            for (int row = from; row < to; row++) {
                TabSeparated.write(types, rows, row, "\\\\x", buffer);
                if (buffer.size() >= SEND_BYTES || row == to - 1) {
                    copy.writeToCopy(buffer.array(), 0, buffer.size());
                    buffer.clear();
                }
            }
            copy.endCopy();
        } finally {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        }
    }

    // COPY also ignores rules, which may be how rows find their partition.
    private boolean takesCopy(String table) {
        return session.scalar(
                        "SELECT relkind <> 'v' AND NOT relhasrules AND NOT row_security_active(oid) FROM pg_class WHERE oid = %s::regclass"
                                .formatted(PostgresDialect.text(table)))
                .equals("t");
    }

    @Override
    public Optional<String> scratchTable(String name, String table, List<Field> fields, List<String> constraints) {
        if (!session.scalar("SELECT has_database_privilege(current_database(), 'TEMPORARY')")
                .equals("t")) {
            return Optional.empty();
        }
        session.execute("CREATE TEMPORARY TABLE %s AS SELECT %s FROM %s LIMIT 0"
                .formatted(name, Field.references(fields), table));
        return Optional.of(name);
    }

    @Override
    public String updateFrom(String table, String source, List<Field> changed, String match) {
        return "UPDATE %s t SET %s FROM %s s WHERE %s"
                .formatted(
                        table,
                        changed.stream()
                                .map(field -> field.reference() + " = s." + field.reference())
                                .collect(joining(", ")),
                        source,
                        match);
    }

    /** Nothing vacuums a temporary table, so deleted rows would pile up in it. */
    @Override
    public String emptying(String scratchTable) {
        return "TRUNCATE " + scratchTable;
    }

    @Override
    public String overridingIdentity() {
        return " OVERRIDING SYSTEM VALUE";
    }
}
