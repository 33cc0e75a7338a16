package dev.ladle.worker.plan;

import dev.ladle.core.LadleException;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.Parallelism;
import dev.ladle.core.spec.Selection;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Relations;
import dev.ladle.worker.db.Session;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Applies --boundary-query. In Sqoop it decides which rows are read, so it does here, however they are then split. */
final class Boundaries {
    private Boundaries() {}

    static Relation apply(Session session, Relation relation, String typed, ImportSpec spec, ZoneId zone) {
        String sql = Relations.withoutSemicolon(typed);
        List<Field> bounds = session.describe(sql, zone);
        if (bounds.size() != 2) {
            throw LadleException.invalid(
                    "--boundary-query returns %d columns.".formatted(bounds.size()),
                    "Select the lowest and the highest value.");
        }
        String column = spec.parallelism()
                .splitBy()
                .or(() -> relation.primaryKey(session).stream().findFirst().map(Field::reference))
                .orElseThrow(() -> LadleException.invalid(
                        "--boundary-query bounds the split column, and there is none.", "Name one with --split-by."));
        List<List<String>> rows = new ArrayList<>();
        session.values(sql, bounds, 0, rows::add);

        Function<Field, String> condition = field -> rows.isEmpty()
                ? field.reference() + " IS NULL"
                : session.dialect().compare(field, ">=", rows.get(0).get(0)) + " AND "
                        + session.dialect().compare(field, "<=", rows.get(0).get(1)) + " OR " + field.reference()
                        + " IS NULL";
        Optional<Field> named = relation.find(column);
        String typedColumn = condition.apply(Field.plain(bounds.get(0).column(), column));
        if (named.isEmpty() && spec.selection().source() instanceof Selection.Query query) {
            // Inside the query, a qualified name or one that is not selected still means something.
            return Relations.withConditions(session, query, typedColumn, zone)
                    .orElseGet(() -> relation.where(condition.apply(relation.require(column, Parallelism.SPLIT_BY))));
        }
        return relation.where(named.map(condition).orElse(typedColumn));
    }
}
