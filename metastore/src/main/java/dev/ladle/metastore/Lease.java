package dev.ladle.metastore;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;

/**
 * The right to run a job, which is good while its run is marked as running. Ids only grow and a run never starts twice,
 * so the run's id is also the fence: whoever lost a lease can no longer record anything under it.
 *
 * @param token names the run's staging and commit marker
 */
public record Lease(long runId, String job, String token) {
    /** How long a lease lasts without being renewed. */
    public static final Duration LENGTH = Duration.ofSeconds(15);

    static Lease read(ResultSet row) throws SQLException {
        return new Lease(row.getLong("id"), row.getString("job"), row.getString("token"));
    }
}
