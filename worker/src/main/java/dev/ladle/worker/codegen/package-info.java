/** The Java class of a table's records, for programs that read Sqoop's SequenceFiles. */
@NullMarked
package dev.ladle.worker.codegen;

import org.jspecify.annotations.NullMarked;
