package dev.ladle.worker.target;

import dev.ladle.core.spec.TargetSpec;
import dev.ladle.worker.storage.Location;
import java.io.IOException;

/**
 * The destination of an import, held by one writer from opening to closing. Opening one recovers it: whatever an
 * earlier run left unfinished is undone.
 */
public interface Target extends AutoCloseable {
    /** Refuses a run that could not commit, and returns the empty directory where its files are to be written. */
    Location prepare(String runId, TargetSpec.Mode mode) throws IOException;

    /**
     * Publishes the staged files, and leaves a marker that the run has committed. After an exception, or a crash, only
     * {@link #hasCommitted} tells whether it did.
     */
    void commit(String runId, TargetSpec.Mode mode, Change change) throws IOException;

    /** Undoes every commit that was cut off, and removes all staged files. */
    void recover() throws IOException;

    boolean hasCommitted(String runId) throws IOException;

    /** Drops a run's marker, once its outcome is recorded elsewhere or matters to nobody. */
    void forget(String runId) throws IOException;

    /** Recovers, and lets the next writer in. */
    @Override
    void close() throws IOException;
}
