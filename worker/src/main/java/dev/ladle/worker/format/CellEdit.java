package dev.ladle.worker.format;

import dev.ladle.worker.batch.Batch;

/** Changes one value of a batch, which is not NULL. */
@FunctionalInterface
interface CellEdit {
    void apply(Batch batch, int cell);
}
