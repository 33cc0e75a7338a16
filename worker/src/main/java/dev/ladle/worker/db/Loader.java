package dev.ladle.worker.db;

import dev.ladle.worker.batch.Batch;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Writes rows over one connection, inside a transaction that its caller controls. */
public interface Loader extends AutoCloseable {
    /**
     * Inserts the rows from {@code from} up to {@code to}, or throws. After an exception some may be there, so the caller
     * rolls back.
     *
     * @param table as SQL
     */
    void insert(String table, List<Field> fields, Batch rows, int from, int to) throws SQLException;

    /** Makes an empty table with these fields of another that lasts as long as the connection, if the account may. */
    default Optional<String> scratchTable(String name, String table, List<Field> fields, List<String> constraints) {
        return Optional.empty();
    }

    /** Sets the {@code changed} fields of each row of {@code table} t to those of the row of {@code source} s that it matches. */
    default String updateFrom(String table, String source, List<Field> changed, String match) {
        throw new UnsupportedOperationException("only where there are scratch tables");
    }

    default String emptying(String scratchTable) {
        return "DELETE FROM " + scratchTable;
    }

    /** What lets an INSERT ... SELECT set a column that the database would rather generate. */
    default String overridingIdentity() {
        return "";
    }

    /** The columns of each unique key, and each CHECK clause as SQL. */
    record Rules(List<List<String>> uniqueKeys, List<String> checks) {}

    /** Empty if a failed transaction leaves the table as it was. Otherwise, what rows must be checked against first. */
    default Optional<Rules> rulesIfIrrevocable(TableName table) {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
