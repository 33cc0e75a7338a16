/** MySQL and MariaDB: row packets, readers aligned under a brief lock, and splits from index estimates. */
@NullMarked
package dev.ladle.worker.db.mysql;

import org.jspecify.annotations.NullMarked;
