/** What outlives a process: saved jobs, their last values, and their runs with splits and logs. */
@NullMarked
package dev.ladle.metastore;

import org.jspecify.annotations.NullMarked;
