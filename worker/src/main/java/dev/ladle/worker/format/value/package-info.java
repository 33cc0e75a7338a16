/** Converts between the spelling of a batch and the primitives of binary formats, once for all of them. */
@NullMarked
package dev.ladle.worker.format.value;

import org.jspecify.annotations.NullMarked;
