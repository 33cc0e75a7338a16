package dev.ladle.worker.export;

import dev.ladle.core.LadleException;
import dev.ladle.core.spec.ExportSpec;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Loader;
import dev.ladle.worker.db.Parameters;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Relations;
import dev.ladle.worker.db.Session;
import java.sql.PreparedStatement;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The table or procedure that an export feeds.
 *
 * @param table empty for a procedure
 * @param fields its columns or parameters, as far as --columns names them
 */
record Destination(ExportSpec spec, Optional<Relation> table, List<Field> fields, Set<String> generated) {
    static Destination describe(Session session, ExportSpec spec, ZoneId zone) {
        if (spec.call()) {
            return new Destination(
                    spec,
                    Optional.empty(),
                    parameters(session, spec.destination().name(), zone),
                    Set.of());
        }
        Relation table = Relations.table(session, spec.destination(), zone);
        return new Destination(
                spec,
                Optional.of(table),
                table.selected(spec.columns()),
                session.dialect().generatedColumns(session, table.table().orElseThrow()));
    }

    private static List<Field> parameters(Session session, String procedure, ZoneId zone) {
        if (!procedure.matches("[\\p{L}\\w$]+(\\.[\\p{L}\\w$]+)?")) {
            throw LadleException.invalid("'%s' is not the plain name of a procedure.".formatted(procedure), "");
        }
        List<Field> parameters = session.dialect().parameters(session, procedure, zone);
        if (parameters.isEmpty()) {
            throw LadleException.failed(
                    "There is no procedure %s that takes parameters.".formatted(procedure),
                    "Check --call, and the database in --connect.");
        }
        return parameters;
    }

    /** {@code filled} are the fields that the records have values for. */
    Delivery delivery(Session session, Loader loader, List<Field> filled) {
        if (table.isEmpty()) {
            String call = session.dialect().call(session, spec.destination().name(), filled.size());
            return (rows, from, to) -> {
                try (PreparedStatement statement = session.connection().prepareStatement(call)) {
                    for (int row = from; row < to; row++) {
                        Parameters.bind(
                                session,
                                statement,
                                filled,
                                IntStream.range(0, filled.size()).toArray(),
                                rows,
                                row);
                        statement.execute();
                    }
                }
                return new Tally(to - from, 0, 0);
            };
        }
        String name = table.get().from();
        List<Field> key = spec.updateKey().stream()
                .map(column -> table.get().require(column, ExportSpec.UPDATE_KEY))
                .toList();
        if (!filled.containsAll(key)) {
            throw LadleException.invalid(
                    "--update-key names a column that the records do not have.", "Add it to --columns.");
        }
        Optional<Loader.Rules> rules = spec.connections() > 1
                ? Optional.empty()
                : loader.rulesIfIrrevocable(table.get().table().orElseThrow());
        if (rules.isPresent()) {
            List<String> absent = table.get().fields().stream()
                    .filter(field -> !filled.contains(field))
                    .map(Field::reference)
                    .toList();
            List<String> checks = rules.get().checks().stream()
                    .filter(check -> absent.stream().noneMatch(check::contains))
                    .toList();
            return new Rehearsed(
                    session,
                    loader,
                    name,
                    filled,
                    key,
                    new Loader.Rules(rules.get().uniqueKeys(), checks),
                    spec.allowInsert());
        }
        return !key.isEmpty()
                ? new Upsert(session, loader, name, filled, key, spec.allowInsert())
                : (rows, from, to) -> {
                    loader.insert(name, filled, rows, from, to);
                    return new Tally(to - from, 0, 0);
                };
    }
}
