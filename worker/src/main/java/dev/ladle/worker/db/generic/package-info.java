/** Any database with a JDBC driver, through standard calls only. */
@NullMarked
package dev.ladle.worker.db.generic;

import org.jspecify.annotations.NullMarked;
