/** Hadoop's SequenceFiles, with Sqoop's records. Hadoop's own writer and reader need the record's class loaded, and native libraries for some codecs, so the container is handled here. */
@NullMarked
package dev.ladle.worker.format.sequence;

import org.jspecify.annotations.NullMarked;
