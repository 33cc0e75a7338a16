package dev.ladle.metastore;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.ladle.core.LadleException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/**
 * Lends out transactions. Connections break whenever the process that serves the database leaves, and the work is then
 * run again. The first try may have committed, so all work must be safe to repeat.
 */
final class Transactions implements AutoCloseable {
    private static final int ATTEMPTS = 8;
    private static final Set<Integer> CONNECTION_LOST = Set.of(
            ErrorCode.CONNECTION_BROKEN_1,
            ErrorCode.DATABASE_IS_CLOSED,
            ErrorCode.DATABASE_CALLED_AT_SHUTDOWN,
            ErrorCode.DATABASE_IS_IN_EXCLUSIVE_MODE,
            ErrorCode.OBJECT_CLOSED,
            ErrorCode.STATEMENT_WAS_CANCELED);

    private final HikariDataSource pool;
    private final Jdbi jdbi;

    Transactions(EmbeddedH2 database) {
        HikariConfig config = new HikariConfig();
        config.setDataSource(new H2DataSource(database));
        config.setMinimumIdle(1);
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw unusable(e);
        }
        jdbi = Jdbi.create(pool);
    }

    /** For reading, and for what a crash may lose: H2 puts a commit on disk up to half a second later. */
    <T> T run(Function<Handle, T> work) {
        return retrying(handle -> handle.inTransaction(work::apply));
    }

    /** For what must be on disk when this returns. */
    <T> T durably(Function<Handle, T> work) {
        return retrying(handle -> {
            T result = handle.inTransaction(work::apply);
            handle.execute("CHECKPOINT SYNC");
            return result;
        });
    }

    private <T> T retrying(Function<Handle, T> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return jdbi.withHandle(work::apply);
            } catch (JdbiException e) {
                if (attempt == ATTEMPTS || !lostConnection(e)) {
                    throw unusable(e);
                }
                pool.getHikariPoolMXBean().softEvictConnections();
            }
        }
    }

    private static boolean lostConnection(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLException sql && CONNECTION_LOST.contains(sql.getErrorCode()));
    }

    private static LadleException unusable(RuntimeException failure) {
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        return cause instanceof LadleException known
                ? known
                : LadleException.failed("Cannot use the metastore: " + cause.getMessage(), "", failure);
    }

    @Override
    public void close() {
        pool.close();
    }
}
