package dev.ladle.metastore;

import dev.ladle.core.run.LogLevel;
import java.time.Instant;

/** A line of a run's log. Lines are numbered from 1. */
public record LogLine(int number, Instant time, LogLevel level, String message) {}
