/** Descriptions of data that outlive a run: columns, layouts and last values. */
@NullMarked
package dev.ladle.core.data;

import org.jspecify.annotations.NullMarked;
