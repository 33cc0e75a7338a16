package dev.ladle.worker.export;

import dev.ladle.core.LadleException;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Loader;
import dev.ladle.worker.db.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * For a table that cannot roll back, such as MyISAM's. All records gather in a temporary table, where they are checked
 * against the table's types, checks and unique keys; only then does the server copy them over, and it finishes a statement even
 * if Ladle is killed. The temporary tables vanish with the connection.
 */
final class Rehearsed implements Delivery {
    private final Session session;
    private final Loader loader;
    private final String table;
    private final List<Field> fields;
    private final List<String> updateKey;
    private final List<List<String>> uniqueKeys;
    private final Optional<Upsert> upsert;
    private final String incoming;
    private final String held;

    Rehearsed(
            Session session,
            Loader loader,
            String table,
            List<Field> fields,
            List<Field> key,
            Loader.Rules rules,
            boolean allowInsert) {
        this.session = session;
        this.loader = loader;
        this.table = table;
        this.fields = fields;
        updateKey = key.stream().map(Field::reference).toList();
        List<String> exported = fields.stream().map(Field::reference).toList();
        uniqueKeys = rules.uniqueKeys().stream()
                .map(columns -> columns.stream().map(session::quote).toList())
                .filter(exported::containsAll)
                .toList();
        upsert = key.isEmpty()
                ? Optional.empty()
                : Optional.of(new Upsert(session, loader, table, fields, key, allowInsert));
        incoming = scratch("ladle_incoming", rules.checks());
        held = scratch(
                "ladle_held",
                Stream.concat(uniqueKeys.stream(), Stream.of(updateKey))
                        .filter(columns -> !columns.isEmpty())
                        .distinct()
                        .map(columns -> "UNIQUE (" + String.join(", ", columns) + ")")
                        .toList());
    }

    private String scratch(String name, List<String> constraints) {
        return loader.scratchTable(name, table, fields, constraints)
                .orElseThrow(
                        () -> LadleException.failed(
                                "%s cannot roll back, and no temporary copy of it could be made to check the records in."
                                        .formatted(table),
                                "Grant CREATE TEMPORARY TABLES, or accept a partial export on failure with --commit-per-split."));
    }

    @Override
    public Tally deliver(Batch rows, int from, int to) throws SQLException {
        loader.insert(incoming, fields, rows, from, to);
        for (List<String> key : uniqueKeys) {
            String other = updateKey.isEmpty() ? "" : " WHERE (%s) IS NOT TRUE".formatted(Upsert.matching(updateKey));
            if (!session.scalar("SELECT 1 FROM %s s JOIN %s t ON %s%s LIMIT 1"
                            .formatted(incoming, table, Upsert.matching(key), other))
                    .isEmpty()) {
                throw new SQLException("a row of the table has the same " + String.join(", ", key), "23000");
            }
        }
        if (!updateKey.isEmpty()) {
            session.update("DELETE %s FROM %1$s JOIN %s USING (%s)"
                    .formatted(held, incoming, String.join(", ", updateKey))); // The later record wins.
        }
        session.update("INSERT INTO %s (%s) SELECT %2$s FROM %s".formatted(held, Field.references(fields), incoming));
        session.update(loader.emptying(incoming));
        return new Tally(to - from, 0, 0);
    }

    @Override
    public Tally finish(Tally delivered) throws SQLException {
        if (upsert.isPresent()) {
            return upsert.get().applyFrom(held, delivered.records());
        }
        session.update("INSERT INTO %s (%s) SELECT %2$s FROM %s".formatted(table, Field.references(fields), held));
        return delivered;
    }
}
