/** Parquet files. */
@NullMarked
package dev.ladle.worker.format.parquet;

import org.jspecify.annotations.NullMarked;
