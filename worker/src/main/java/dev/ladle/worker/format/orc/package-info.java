/** ORC files. Sqoop has none, so they always have logical types. */
@NullMarked
package dev.ladle.worker.format.orc;

import org.jspecify.annotations.NullMarked;
