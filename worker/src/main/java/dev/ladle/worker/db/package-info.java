/** Databases: connections, and the dialects that hold all that differs between them. */
@NullMarked
package dev.ladle.worker.db;

import org.jspecify.annotations.NullMarked;
