package dev.ladle.it;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs a statement over and over on a thread, as an application would. {@code $N} in it counts from 1. */
final class Traffic implements AutoCloseable {
    private final AtomicBoolean stopped = new AtomicBoolean();
    private final CompletableFuture<Void> done = new CompletableFuture<>();

    Traffic(TestDatabase database, String sql, Duration pause) {
        new Thread(() -> {
                    try (Connection connection = database.connect();
                            Statement statement = connection.createStatement()) {
                        for (int count = 1; !stopped.get(); count++) {
                            statement.execute(sql.replace("$N", Integer.toString(count)));
                            Thread.sleep(pause.toMillis());
                        }
                        done.complete(null);
                    } catch (SQLException | InterruptedException e) {
                        done.completeExceptionally(e);
                    }
                })
                .start();
    }

    /** Fails if a statement did. */
    @Override
    public void close() {
        stopped.set(true);
        done.join();
    }
}
