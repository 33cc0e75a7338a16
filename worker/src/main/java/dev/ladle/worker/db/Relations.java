package dev.ladle.worker.db;

import static java.util.stream.Collectors.joining;

import dev.ladle.core.LadleException;
import dev.ladle.core.Suggestions;
import dev.ladle.core.spec.Selection;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the table or query that a selection names, and learns its columns. */
public final class Relations {
    private static final String CONDITIONS = "$CONDITIONS";

    private Relations() {}

    public static Relation open(Session session, Selection selection, ZoneId zone) {
        Relation relation = selection.source() instanceof Selection.Table table
                ? table(session, table, zone)
                : query(session, ((Selection.Query) selection.source()).sql(), zone);
        return selection.where().map(relation::where).orElse(relation);
    }

    /** A query with a condition in the place of $CONDITIONS, if it has that. */
    public static Optional<Relation> withConditions(
            Session session, Selection.Query query, String condition, ZoneId zone) {
        return query.sql().contains(CONDITIONS)
                ? Optional.of(query(session, query.sql().replace(CONDITIONS, "(" + condition + ")"), zone))
                : Optional.empty();
    }

    public static String withoutSemicolon(String sql) {
        return sql.replaceFirst("[;\\s]+\\z", "");
    }

    public static Relation table(Session session, Selection.Table table, ZoneId zone) {
        List<LadleException> failures = new ArrayList<>();
        for (TableName name : spellings(session, table)) {
            try {
                String from = name.sql(session);
                return new Relation(
                        Optional.of(name),
                        from,
                        Optional.empty(),
                        session.describe(
                                "SELECT " + session.dialect().allColumns(session, name) + " FROM " + from
                                        + " WHERE 1 = 0",
                                zone),
                        List.of());
            } catch (LadleException e) {
                failures.add(e);
            }
        }
        if (!SqlErrors.isMissingTable(failures.get(0))) {
            throw failures.get(0);
        }
        throw LadleException.failed(
                "The table %s does not exist.".formatted(new TableName(table.schema(), table.name())),
                Suggestions.didYouMean(
                        table.name(),
                        session.dialect().tables(session, table.schema()),
                        "Check --table, and the database and schema in --connect."),
                failures.get(0));
    }

    /** The name as typed, then as schema.table, then both in capitals where the database stores names so. */
    private static List<TableName> spellings(Session session, Selection.Table table) {
        List<TableName> names = new ArrayList<>(List.of(new TableName(table.schema(), table.name())));
        String[] parts = table.name().split("\\.", -1);
        if (parts.length == 2 && table.schema().isEmpty()) {
            names.add(new TableName(Optional.of(parts[0]), parts[1]));
        }
        if (session.call(connection -> connection.getMetaData().storesUpperCaseIdentifiers())) {
            for (TableName name : List.copyOf(names)) {
                names.add(new TableName(
                        name.schema().map(schema -> schema.toUpperCase(Locale.ROOT)),
                        name.name().toUpperCase(Locale.ROOT)));
            }
        }
        return names;
    }

    /** Conditions go around the query and not into it, where an OR beside $CONDITIONS would let rows repeat. */
    private static Relation query(Session session, String typed, ZoneId zone) {
        String sql = withoutSemicolon(typed.replace(CONDITIONS, "(1 = 1)"));
        List<Field> fields = session.describe(sql, zone);
        String from = "(" + sql + "\n) q";
        if (fields.stream()
                        .map(field -> field.name().toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < fields.size()) {
            List<Field> repeating = fields;
            fields = IntStream.range(0, fields.size())
                    .mapToObj(i -> repeating.get(i).referredToAs("c" + (i + 1)))
                    .toList();
            from = "(WITH named (%s) AS (%s\n) SELECT * FROM named) q"
                    .formatted(fields.stream().map(Field::reference).collect(joining(", ")), sql);
        }
        return new Relation(Optional.empty(), from, Optional.of(sql), fields, List.of());
    }
}
