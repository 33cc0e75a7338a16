package dev.ladle.core.run;

import dev.ladle.core.data.Watermark;
import java.net.URI;
import java.util.Optional;

/**
 * What a run delivers if its commit succeeds.
 *
 * @param target the directory's URI
 * @param watermark where the next incremental run begins
 */
public record Outcome(
        URI target, long rows, long bytes, int files, Guarantee guarantee, Optional<Watermark> watermark) {}
