/** The one form in which rows pass from any source to any format. */
@NullMarked
package dev.ladle.worker.batch;

import org.jspecify.annotations.NullMarked;
