package dev.ladle.core.run;

import java.time.Instant;

/**
 * One finished split.
 *
 * @param range which rows it read
 * @param file the name under which it was staged
 */
public record SplitReport(int number, String range, String file, long rows, Instant startedAt, Instant finishedAt) {}
