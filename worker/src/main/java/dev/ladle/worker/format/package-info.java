/** File formats. Each has a writer and a reader for batches, and one layout describes a file to both. */
@NullMarked
package dev.ladle.worker.format;

import org.jspecify.annotations.NullMarked;
