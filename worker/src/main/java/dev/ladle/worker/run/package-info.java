/** Runs splits. A task is a plain value, and the code that runs it needs nothing but a connection. */
@NullMarked
package dev.ladle.worker.run;

import org.jspecify.annotations.NullMarked;
