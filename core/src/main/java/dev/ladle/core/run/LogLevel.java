package dev.ladle.core.run;

/** How much a log line matters. Debug lines are shown only with --verbose. */
public enum LogLevel {
    DEBUG,
    INFO,
    WARN,
    ERROR
}
