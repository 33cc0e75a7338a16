/** Avro data files. */
@NullMarked
package dev.ladle.worker.format.avro;

import org.jspecify.annotations.NullMarked;
