package dev.ladle.worker.export;

import static java.util.stream.Collectors.joining;

import dev.ladle.core.LadleException;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.db.Dialect;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Loader;
import dev.ladle.worker.db.Parameters;
import dev.ladle.worker.db.Session;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Updates the rows that records match on the update key, whether or not an index covers it, and may insert the rest. */
final class Upsert implements Delivery {
    private final Session session;
    private final Loader loader;
    private final String table;
    private final List<Field> fields;
    private final List<Field> key;
    private final List<Field> changed;
    private final boolean allowInsert;
    private final Optional<String> scratch;

    Upsert(Session session, Loader loader, String table, List<Field> fields, List<Field> key, boolean allowInsert) {
        this.session = session;
        this.loader = loader;
        this.table = table;
        this.fields = fields;
        this.key = key;
        this.allowInsert = allowInsert;
        List<Field> others =
                fields.stream().filter(field -> !key.contains(field)).toList();
        changed = others.isEmpty() ? key : others;
        scratch = loader.scratchTable("ladle_updates", table, fields, List.of());
    }

    /** A key that comes again starts a new statement, so that the later record wins. */
    @Override
    public Tally deliver(Batch rows, int from, int to) throws SQLException {
        int[] keyColumns = indexes(key);
        Set<List<String>> keys = new HashSet<>();
        Tally tally = Tally.NONE;
        int start = from;
        for (int row = from; row < to; row++) {
            List<String> values =
                    IntStream.of(keyColumns).boxed().map(keyOf(rows, row)).toList();
            if (!keys.add(values)) {
                tally = tally.plus(deliverDistinct(rows, start, row));
                start = row;
                keys.clear();
                keys.add(values);
            }
        }
        return tally.plus(deliverDistinct(rows, start, to));
    }

    /** Errs on the side of equality, as a collation that ignores case and trailing spaces would. */
    private Function<Integer, String> keyOf(Batch rows, int row) {
        return column -> rows.isNull(rows.cell(row, column))
                ? "\0" + row
                : rows.literal(rows.cell(row, column), fields.get(column).type())
                        .stripTrailing()
                        .toLowerCase(Locale.ROOT);
    }

    private Tally deliverDistinct(Batch rows, int from, int to) throws SQLException {
        if (scratch.isPresent() && to - from > 1) {
            loader.insert(scratch.get(), fields, rows, from, to);
            Tally tally = applyFrom(scratch.get(), to - from);
            session.update(loader.emptying(scratch.get()));
            return tally;
        }
        Dialect dialect = session.dialect();
        Function<Field, String> equation = field -> field.reference() + " = " + dialect.placeholder(field);
        String update = "UPDATE %s SET %s WHERE %s"
                .formatted(
                        table,
                        changed.stream().map(equation).collect(joining(", ")),
                        key.stream().map(equation).collect(joining(" AND ")));
        int[] counts = Parameters.execute(
                session,
                update,
                fields,
                indexes(Stream.concat(changed.stream(), key.stream()).toList()),
                rows,
                IntStream.range(from, to).toArray());
        Batch unmatched = new Batch(fields.size(), fields.size() * (to - from), Integer.MAX_VALUE);
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] == Statement.SUCCESS_NO_INFO) {
                throw LadleException.failed(
                        "The driver does not tell how many rows an update matched.",
                        "Turn off its rewriting of batches in --connect.");
            }
            if (counts[i] == 0) {
                unmatched.addRow(rows, from + i);
            }
        }
        if (allowInsert && unmatched.rows() > 0) {
            loader.insert(table, fields, unmatched, 0, unmatched.rows());
        }
        return tally(to - from, unmatched.rows());
    }

    /** Applies a table of records, whose keys are distinct. */
    Tally applyFrom(String source, long records) throws SQLException {
        String match = matching(key.stream().map(Field::reference).toList());
        String missing = "FROM %s s WHERE NOT EXISTS (SELECT 1 FROM %s t WHERE %s)".formatted(source, table, match);
        session.update(loader.updateFrom(table, source, changed, match));
        return tally(
                records,
                allowInsert
                        ? session.update("INSERT INTO %s (%s)%s SELECT %2$s %s"
                                .formatted(table, Field.references(fields), loader.overridingIdentity(), missing))
                        : Long.parseLong(session.scalar("SELECT COUNT(*) " + missing)));
    }

    static String matching(List<String> references) {
        return references.stream()
                .map(column -> "t." + column + " = s." + column)
                .collect(joining(" AND "));
    }

    private Tally tally(long records, long unmatched) {
        return new Tally(allowInsert ? unmatched : 0, records - unmatched, allowInsert ? 0 : unmatched);
    }

    private int[] indexes(List<Field> wanted) {
        return wanted.stream().mapToInt(fields::indexOf).toArray();
    }
}
