package dev.ladle.worker.db;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.core.LadleException;
import dev.ladle.core.spec.ConnectionSpec;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Set;

/** Puts a driver's exceptions into a few lines of cause and cure. */
public final class SqlErrors {
    private static final int MYSQL_ACCESS_DENIED = 1044;
    private static final int MYSQL_UNKNOWN_DATABASE = 1049;

    private SqlErrors() {}

    static LadleException connecting(ConnectionSpec spec, SQLException e) {
        Throwable root = e;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (state(e).startsWith("28")
                || e.getErrorCode() == MYSQL_ACCESS_DENIED
                || firstLine(e).contains("no password was provided")) {
            return LadleException.failed(
                    "%s refused the login: %s".formatted(spec, firstLine(e)), "Check --username and the password.", e);
        }
        if (root instanceof UnknownHostException) {
            return LadleException.failed(
                    "Cannot connect to %s: the host is unknown.".formatted(spec),
                    "Check the host's name in --connect.",
                    e);
        }
        if (root instanceof IOException) {
            return LadleException.failed(
                    "Cannot connect to %s: %s".formatted(spec, firstLine(root)),
                    "Check the host and port in --connect, and that the database is running and reachable.",
                    e);
        }
        boolean unknownDatabase = state(e).equals("3D000") || e.getErrorCode() == MYSQL_UNKNOWN_DATABASE;
        return LadleException.failed(
                "Cannot connect to %s: %s".formatted(spec, firstLine(e)),
                unknownDatabase ? "Check the database's name in --connect." : "Check --connect.",
                e);
    }

    public static LadleException reading(SQLException e) {
        String state = state(e);
        if (state.startsWith("08") || state.startsWith("57P")) {
            return LadleException.failed(
                    "The connection to the database was lost: " + firstLine(e), "Run it again.", e);
        }
        String cure = firstLine(e).contains("conflict with recovery")
                ? "This standby ends long reads. Raise its max_standby_streaming_delay or turn on hot_standby_feedback, then run it again."
                : "";
        return LadleException.failed("The database reported: " + firstLine(e), cure, e);
    }

    static boolean isMissingTable(LadleException e) {
        return e.getCause() instanceof SQLException cause
                && Set.of("42S02", "42S03", "42S04", "42P01", "3F000", "42X05", "42704")
                        .contains(state(cause));
    }

    /** Drivers append the statement, packet timings and advice for programmers. */
    public static String firstLine(Throwable e) {
        return requireNonNullElse(e.getMessage(), e.toString())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^(ERROR|FATAL): ", "")
                .replaceFirst("; SQL statement:$", "");
    }

    private static String state(SQLException e) {
        return requireNonNullElse(e.getSQLState(), "");
    }
}
