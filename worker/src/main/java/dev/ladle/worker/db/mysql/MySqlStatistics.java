package dev.ladle.worker.db.mysql;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Key;
import dev.ladle.worker.db.Quantiles;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.Statistics;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Estimates from the optimizer, and cuts from an index where the key has one. */
final class MySqlStatistics implements Statistics {
    private static final Set<String> SHORT_STRINGS = Set.of("CHAR", "VARCHAR", "BINARY", "VARBINARY");
    /** ORDER BY may look at only this many characters of a longer string. */
    private static final int FULLY_SORTED_LENGTH = 255;

    @Override
    public Estimate estimate(Session session, Relation relation) {
        if (relation.table().isEmpty()) {
            return Estimate.UNKNOWN;
        }
        List<Map<String, String>> plan = explain(session, relation.select(relation.fields()));
        if (plan.size() != 1) {
            return Estimate.UNKNOWN;
        }
        long rows = rows(plan);
        return new Estimate(
                rows, rows < Estimate.SMALL_ROWS, "ALL".equals(plan.get(0).get("type")));
    }

    static List<Map<String, String>> explain(Session session, String select) {
        return session.rows("EXPLAIN FORMAT = TRADITIONAL " + select);
    }

    static long rows(List<Map<String, String>> plan) {
        return Long.parseLong("0" + plan.get(0).get("rows"));
    }

    @Override
    public boolean canSplitOn(Field field) {
        Column column = field.column();
        if (column.type() == ColumnType.STRING || column.type() == ColumnType.BINARY) {
            return SHORT_STRINGS.contains(column.databaseType()) && column.precision() <= FULLY_SORTED_LENGTH;
        }
        // A date that is selected as an expression may be NULL there and not in a condition.
        return !column.databaseType().equals("BIT")
                && (column.type().isNumber() || field.expression().equals(field.reference()));
    }

    @Override
    public List<List<String>> cuts(Session session, Relation relation, Key key, int parts, Estimate estimate) {
        List<String> names = key.fields().stream().map(Field::name).toList();
        Optional<Map.Entry<String, List<String>>> index = relation.table().filter(table -> !estimate.small()).stream()
                .flatMap(table -> MySqlDialect.indexes(session, table).entrySet().stream())
                .filter(entry -> Collections.indexOfSubList(entry.getValue(), names) == 0)
                .findFirst();
        if (index.isEmpty()) {
            return Quantiles.ofSample(session, relation, key, parts, estimate.rows(), "RAND()");
        }
        Optional<List<String>> lowest = key.lowest(session, relation);
        Optional<List<String>> highest = key.highest(session, relation);
        if (lowest.isEmpty() || highest.isEmpty()) {
            return List.of();
        }
        if (index.get().getKey().equals("PRIMARY")
                && index.get().getValue().size() == 1
                && key.fields().get(0).type().isInteger()
                && estimate.scan()) {
            BigInteger low = new BigInteger(lowest.get().get(0));
            BigInteger span = new BigInteger(highest.get().get(0)).subtract(low).add(BigInteger.ONE);
            if (relation.conditions().isEmpty()
                    && span.doubleValue() < 1.1 * estimate.rows()) { // Hardly a gap, so equal ranges are even.
                return IntStream.range(1, parts)
                        .mapToObj(part -> List.of(span.multiply(BigInteger.valueOf(part))
                                .divide(BigInteger.valueOf(parts))
                                .add(low)
                                .toString()))
                        .distinct()
                        .toList();
            }
        }
        // Not FORCE INDEX, under which the optimizer skips its dives.
        Relation indexed = relation.unfiltered()
                .hinted("USE INDEX (" + session.quote(index.get().getKey()) + ")");
        return new IndexHistogram(session, indexed, key).cuts(lowest.get(), highest.get(), parts);
    }
}
