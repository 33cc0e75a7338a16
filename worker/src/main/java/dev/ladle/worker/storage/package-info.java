/** File systems, reduced to what staging and committing need. */
@NullMarked
package dev.ladle.worker.storage;

import org.jspecify.annotations.NullMarked;
