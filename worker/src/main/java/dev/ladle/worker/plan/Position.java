package dev.ladle.worker.plan;

import dev.ladle.core.data.Watermark;
import java.util.Optional;

/**
 * Where an incremental import starts.
 *
 * @param remembered whether the next run will be given this run's watermark, and so can look for late rows
 * @param watermark that of the last run; without one, --last-value counts
 */
public record Position(boolean remembered, Optional<Watermark> watermark) {
    public static final Position ONE_OFF = new Position(false, Optional.empty());

    public static Position saved(Optional<Watermark> watermark) {
        return new Position(true, watermark);
    }
}
