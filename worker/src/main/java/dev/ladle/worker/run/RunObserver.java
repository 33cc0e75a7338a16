package dev.ladle.worker.run;

import dev.ladle.core.run.LogLevel;
import dev.ladle.core.run.SplitReport;

/** Hears how a run is going. Calls come from several threads. */
public interface RunObserver {
    void log(LogLevel level, String message);

    /** Called for every batch, so it must be cheap. */
    default void rowsWritten(int rows) {}

    default void splitFinished(SplitReport split) {}
}
