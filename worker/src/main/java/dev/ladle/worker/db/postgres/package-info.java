/** PostgreSQL: COPY, exported snapshots, and splits by page. */
@NullMarked
package dev.ladle.worker.db.postgres;

import org.jspecify.annotations.NullMarked;
