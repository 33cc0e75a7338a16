/** Checks staged files against the source, before they are committed. */
@NullMarked
package dev.ladle.worker.verify;

import org.jspecify.annotations.NullMarked;
