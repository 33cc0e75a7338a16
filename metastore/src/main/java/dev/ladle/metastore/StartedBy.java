package dev.ladle.metastore;

/** What asked for a run. */
public enum StartedBy {
    SCHEDULE,
    REQUEST,
    COMMAND
}
