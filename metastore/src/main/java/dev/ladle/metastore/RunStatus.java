package dev.ladle.metastore;

/** Where a run stands. */
public enum RunStatus {
    QUEUED,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED,
    SKIPPED;

    public boolean isFinished() {
        return this != QUEUED && this != RUNNING;
    }
}
