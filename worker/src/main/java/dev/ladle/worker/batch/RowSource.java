package dev.ladle.worker.batch;

import java.io.Closeable;
import java.io.IOException;

/** A stream of rows. */
public interface RowSource extends Closeable {
    /** Adds rows to an empty batch until it is full or they run out. Returns false if there was none left. */
    boolean fill(Batch batch) throws IOException;

    /** Makes a {@link #fill} that is waiting on another thread fail soon. */
    default void abort() {}

    @Override
    default void close() throws IOException {}
}
