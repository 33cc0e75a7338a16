package dev.ladle.metastore;

import dev.ladle.core.LadleException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.flywaydb.core.Flyway;

/** Brings the schema up to date. */
final class Migrations {
    /** The number of the newest script in the migrations folder. */
    static final int LATEST = 1;

    private static final String HISTORY = "LADLE_SCHEMA_HISTORY";

    private Migrations() {}

    static void apply(Connection connection, String url, String user) throws SQLException {
        int version = version(connection);
        if (version > LATEST) {
            throw LadleException.failed(
                    "The metastore was written by a newer version of Ladle.", "Upgrade Ladle on this machine.");
        }
        // Flyway takes longer to start than most commands take to finish, so it is left alone when there is nothing to
        // do.
        if (version < LATEST) {
            Flyway.configure()
                    .dataSource(url, user, "")
                    .table(HISTORY)
                    .locations("classpath:dev/ladle/metastore/migrations")
                    .load()
                    .migrate();
        }
    }

    static int version(Connection connection) throws SQLException {
        try (ResultSet tables = connection.getMetaData().getTables(null, null, HISTORY, null)) {
            if (!tables.next()) {
                return 0;
            }
        }
        try (Statement statement = connection.createStatement();
                ResultSet newest = statement.executeQuery(
                        "SELECT MAX(CAST(\"version\" AS INT)) FROM " + HISTORY + " WHERE \"success\"")) {
            newest.next();
            return newest.getInt(1);
        }
    }
}
