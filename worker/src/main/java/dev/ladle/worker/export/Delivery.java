package dev.ladle.worker.export;

import dev.ladle.worker.batch.Batch;
import java.sql.SQLException;

/** A way of getting rows to their destination, over one connection and inside its transaction. */
interface Delivery {
    /** Delivers the rows from {@code from} up to {@code to}. After an exception, the caller rolls back what it did. */
    Tally deliver(Batch rows, int from, int to) throws SQLException;

    /** Called once, before the commit, with the sum of all deliveries. Returns what became of the records in the end. */
    default Tally finish(Tally delivered) throws SQLException {
        return delivered;
    }
}
