/** The server: it schedules saved jobs, runs them, and answers for them over HTTP. */
@NullMarked
package dev.ladle.server;

import org.jspecify.annotations.NullMarked;
