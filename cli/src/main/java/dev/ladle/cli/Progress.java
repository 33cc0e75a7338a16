package dev.ladle.cli;

import java.time.Duration;

/** How far a run has come, in words. */
record Progress(long rows, long expectedRows, Duration elapsed) {
    private static final int BAR_WIDTH = 24;

    String bar() {
        int filled = (int) (share() * BAR_WIDTH);
        return (isEstimated() ? "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " : "") + line();
    }

    String line() {
        long rate = (long) (rows * 1000.0 / Math.max(1, elapsed.toMillis()));
        String text = "%,d rows, %,d a second".formatted(rows, rate);
        if (!isEstimated() || rate == 0) {
            return text;
        }
        Duration left = Duration.ofSeconds((expectedRows - rows) / rate);
        return "%d%%, %s, about %d:%02d left"
                .formatted((int) (100 * share()), text, left.toMinutes(), left.toSecondsPart());
    }

    /** The database's estimate may be missing or too low. */
    private boolean isEstimated() {
        return expectedRows > rows;
    }

    private double share() {
        return isEstimated() ? (double) rows / expectedRows : 0;
    }
}
