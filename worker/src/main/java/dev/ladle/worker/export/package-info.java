/** Exports: files into a table, all or nothing. */
@NullMarked
package dev.ladle.worker.export;

import org.jspecify.annotations.NullMarked;
