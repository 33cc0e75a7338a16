/** The life of a saved job's run, the same under the server and under {@code ladle job --exec}. */
@NullMarked
package dev.ladle.server.run;

import org.jspecify.annotations.NullMarked;
