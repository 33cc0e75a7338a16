package dev.ladle.worker.db;

import java.util.List;
import java.util.Optional;

/** What a database can tell cheaply about where its rows are. It decides how even splits are, never what they hold. */
public interface Statistics {
    /**
     * A planner's guess about reading a relation.
     *
     * @param small whether one connection is done before several would have got going
     * @param scan whether the whole table is read, and not a part of an index
     */
    record Estimate(long rows, boolean small, boolean scan) {
        public static final long SMALL_ROWS = 100_000;
        public static final Estimate UNKNOWN = new Estimate(0, false, false);
    }

    default Estimate estimate(Session session, Relation relation) {
        return Estimate.UNKNOWN;
    }

    /** Whether ORDER BY and the comparison operators agree about this field, which is what makes its ranges exact. */
    boolean canSplitOn(Field field);

    /** A row's place on disk, where ranges of that can be read directly. */
    default Optional<Field> physicalKey(Session session, Relation relation, Estimate estimate) {
        return Optional.empty();
    }

    /** At most {@code parts - 1} values of the key, in the database's order, which divide the rows evenly. */
    default List<List<String>> cuts(Session session, Relation relation, Key key, int parts, Estimate estimate) {
        return Quantiles.of(session, relation, key, parts);
    }
}
