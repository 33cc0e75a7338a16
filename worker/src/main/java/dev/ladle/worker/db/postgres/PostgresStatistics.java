package dev.ladle.worker.db.postgres;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Key;
import dev.ladle.worker.db.Quantiles;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.Statistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Divides a table by its pages, and finds even cuts from a sample of them. */
final class PostgresStatistics implements Statistics {
    private static final Pattern COST = Pattern.compile("\\(cost=[\\d.]+\\.\\.([\\d.]+) rows=(\\d+)");
    /** In the planner's units; about what reading {@link Estimate#SMALL_ROWS} narrow rows costs. */
    private static final double SMALL_COST = 2500;
    /** Keeps a split's share within about 5%, even where the key follows the order of the pages. */
    private static final int SAMPLED_PAGES_PER_PART = 300;

    private static final int FIRST_WITH_PAGE_RANGES = 14;
    private static final Set<String> ORDERED_STRINGS =
            Set.of("text", "varchar", "bpchar", "name", "citext", "uuid", "inet");

    @Override
    public Estimate estimate(Session session, Relation relation) {
        String plan = String.join("\n", session.column("EXPLAIN " + relation.select(relation.fields())));
        Matcher cost = COST.matcher(plan);
        if (!cost.find()) {
            return Estimate.UNKNOWN;
        }
        long rows = (long) Double.parseDouble(cost.group(2));
        boolean small = rows < Estimate.SMALL_ROWS && Double.parseDouble(cost.group(1)) < SMALL_COST;
        return new Estimate(rows, small, !plan.contains("Index") && pages(session, relation) > 0);
    }

    @Override
    public boolean canSplitOn(Field field) {
        return field.type() != ColumnType.MONEY
                && (field.type() != ColumnType.STRING
                        || ORDERED_STRINGS.contains(field.column().databaseType()));
    }

    @Override
    public Optional<Field> physicalKey(Session session, Relation relation, Estimate estimate) {
        boolean usable = estimate.scan()
                && session.call(connection -> connection.getMetaData().getDatabaseMajorVersion())
                        >= FIRST_WITH_PAGE_RANGES
                && mayReadWholeTable(session, relation);
        return usable
                ? Optional.of(Field.plain(new Column("ctid", ColumnType.STRING, "tid", 0, 0, false, "UTC"), "ctid"))
                : Optional.empty();
    }

    // A grant on single columns does not cover ctid.
    private static boolean mayReadWholeTable(Session session, Relation relation) {
        return session.scalar("SELECT has_table_privilege(%s, 'SELECT')"
                        .formatted(PostgresDialect.oid(session, relation.table().orElseThrow())))
                .equals("t");
    }

    @Override
    public List<List<String>> cuts(Session session, Relation relation, Key key, int parts, Estimate estimate) {
        if (!estimate.scan()) {
            return Quantiles.ofSample(session, relation, key, parts, estimate.rows(), "random()");
        }
        double percent = Math.min(100, 100.0 * SAMPLED_PAGES_PER_PART * parts / Math.max(1, pages(session, relation)));
        Relation sample = relation.hinted("TABLESAMPLE SYSTEM (" + percent + ")");
        long sampledRows = (long) (estimate.rows() * percent / 100);
        // Under a filter that few rows pass, the work lies in the scan, so that is what is divided.
        List<List<String>> cuts = Quantiles.ofSample(session, sample, key, parts, sampledRows, "random()");
        return cuts.size() == parts - 1 || relation.conditions().isEmpty()
                ? cuts
                : Quantiles.of(session, sample.unfiltered(), key, parts);
    }

    /** The size of a table with its partitions; 0 for whatever is not stored. */
    private static long pages(Session session, Relation relation) {
        return relation.table()
                .map(table -> Long.parseLong(session.scalar("""
        WITH RECURSIVE family (id) AS (SELECT %s::oid UNION SELECT inhrelid FROM pg_inherits, family WHERE inhparent = id)
        SELECT sum(pg_relation_size(id))::bigint / current_setting('block_size')::int FROM family""".formatted(PostgresDialect.oid(session, table)))))
                .orElse(0L);
    }
}
