package dev.ladle.worker.batch;

import java.io.Closeable;
import java.io.IOException;

/** Writes rows to one file. The file is whole only after {@link #close}. */
public interface RowWriter extends Closeable {
    /** Keeps no reference to the batch. Throws {@link UnwritableValue} for a value that the format cannot hold. */
    void write(Batch batch) throws IOException;
}
