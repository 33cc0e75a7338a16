/** Delimited text, byte for byte Sqoop's wherever Sqoop's reads back exactly. */
@NullMarked
package dev.ladle.worker.format.text;

import org.jspecify.annotations.NullMarked;
