/** Merges rows by key, in bounded memory and for every format. */
@NullMarked
package dev.ladle.worker.merge;

import org.jspecify.annotations.NullMarked;
