package dev.ladle.server.run;

import dev.ladle.core.LadleException;
import dev.ladle.core.option.Settings;
import dev.ladle.metastore.Lease;
import dev.ladle.metastore.Run;
import dev.ladle.worker.run.Cancellation;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes runs from the queue and gives each a thread, a few at a time. */
public final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final int MAX_RUNS = 8;
    private static final Duration DRAIN = Duration.ofSeconds(10);

    private final JobRunner runner;
    private final ScheduledExecutorService clerk = Executors.newSingleThreadScheduledExecutor();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<Lease, Cancellation> running = new ConcurrentHashMap<>();

    public Dispatcher(JobRunner runner) {
        this.runner = runner;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Dispatching handles its own failure.
    public void start() {
        clerk.scheduleWithFixedDelay(this::dispatch, 0, 1, TimeUnit.SECONDS);
    }

    /** Looks at the queue now, and not within the next second. */
    public synchronized void wake() {
        if (!clerk.isShutdown()) {
            clerk.execute(this::dispatch);
        }
    }

    private void dispatch() {
        try {
            runner.endAbandonedRuns();
            while (running.size() < MAX_RUNS && !clerk.isShutdown()) {
                Optional<Lease> lease = runner.claimNext();
                if (lease.isEmpty()) {
                    return;
                }
                Cancellation cancellation = new Cancellation();
                running.put(lease.get(), cancellation);
                threads.execute(() -> run(lease.get(), cancellation));
            }
        } catch (RuntimeException e) {
            LOG.warn(
                    "Cannot start runs, and will try again. {}",
                    LadleException.of(e).getMessage());
        }
    }

    private void run(Lease lease, Cancellation cancellation) {
        try {
            Run run = runner.run(lease, Settings.NONE, (level, message) -> {}, cancellation);
            LOG.info("Run {} of {} delivered {} rows.", lease.runId(), lease.job(), run.rows());
        } catch (LadleException e) {
            LOG.warn("Run {} of {} failed. {}", lease.runId(), lease.job(), e.getMessage());
        } finally {
            running.remove(lease);
            wake();
        }
    }

    /** Lets the runs finish for a while, and then cancels them. Queued runs wait for the next start. */
    @Override
    public void close() {
        synchronized (this) {
            clerk.shutdown();
        }
        try {
            clerk.awaitTermination(DRAIN.toSeconds(), TimeUnit.SECONDS);
            threads.shutdown();
            if (!threads.awaitTermination(DRAIN.toSeconds(), TimeUnit.SECONDS)) {
                running.values().forEach(run -> run.cancel("The server was stopped."));
                threads.awaitTermination(DRAIN.toSeconds(), TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
