/** Decides what a run reads: its snapshot, its new rows and its splits. */
@NullMarked
package dev.ladle.worker.plan;

import org.jspecify.annotations.NullMarked;
