package dev.ladle.metastore;

import dev.ladle.core.run.RunIds;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Runs until they start. A job has one run for each due time, and one running at a time. */
public final class RunQueue {
    private final Transactions transactions;
    private final Clock clock;

    RunQueue(Transactions transactions, Clock clock) {
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Queues a run and returns its id; empty if there is no such job. */
    public Optional<Long> request(String job) {
        String token = RunIds.next();
        return transactions.durably(handle -> JobStore.lock(handle, job)
                ? Optional.of(
                        insert(handle, token, job, StartedBy.REQUEST, null).runId())
                : Optional.empty());
    }

    /** Records that a job is due, however often it is told. If a run is waiting already, that one will serve for both. */
    public void due(String job, Instant time) {
        String token = RunIds.next();
        transactions.run(handle -> {
            boolean isNew = JobStore.lock(handle, job)
                    && handle.select("SELECT 1 FROM ladle_run WHERE job = ? AND due_at = ?", job, time.toEpochMilli())
                            .mapTo(int.class)
                            .findOne()
                            .isEmpty();
            if (isNew) {
                boolean behind = has(handle, job, RunStatus.QUEUED);
                Lease run = insert(handle, token, job, StartedBy.SCHEDULE, time);
                if (behind) {
                    handle.execute(
                            "UPDATE ladle_run SET status = 'SKIPPED', finished_at = ?, error = ? WHERE id = ?",
                            clock.millis(),
                            "An earlier run was still waiting to start.",
                            run.runId());
                }
            }
            return isNew;
        });
    }

    /** Starts the oldest queued run whose job is not running. */
    public Optional<Lease> claimNext(String owner) {
        List<Lease> waiting = transactions.run(handle ->
                handle.select("""
            SELECT id, job, token FROM ladle_run q
            WHERE status = 'QUEUED' AND NOT EXISTS (SELECT 1 FROM ladle_run r WHERE r.status = 'RUNNING' AND r.job = q.job)
            ORDER BY id LIMIT 16""").map((row, unused) -> Lease.read(row)).list());
        return waiting.stream()
                .filter(run ->
                        transactions.run(handle -> JobStore.lock(handle, run.job()) && start(handle, run, owner)))
                .findFirst();
    }

    /** Starts a run at once, for a command that waits for it. Empty while the job is running. */
    public Optional<Lease> claimNow(String job, String owner) {
        String token = RunIds.next();
        return transactions.run(handle -> {
            if (!JobStore.lock(handle, job)
                    || (has(handle, job, RunStatus.RUNNING)
                            && byToken(handle, token).isEmpty())) {
                return Optional.empty();
            }
            return Optional.of(insert(handle, token, job, StartedBy.COMMAND, null))
                    .filter(run -> start(handle, run, owner));
        });
    }

    private boolean start(Handle handle, Lease run, String owner) {
        if (has(handle, run.job(), RunStatus.RUNNING)) {
            // On a second try, the run that is in the way may be this one.
            return handle.select(
                            "SELECT 1 FROM ladle_run WHERE id = ? AND status = 'RUNNING' AND owner = ?",
                            run.runId(),
                            owner)
                    .mapTo(int.class)
                    .findOne()
                    .isPresent();
        }
        return handle.execute(
                        "UPDATE ladle_run SET status = 'RUNNING', owner = ?, started_at = ?, lease_until = ? WHERE id = ? AND status = 'QUEUED'",
                        owner,
                        clock.millis(),
                        clock.millis() + Lease.LENGTH.toMillis(),
                        run.runId())
                == 1;
    }

    private Lease insert(Handle handle, String token, String job, StartedBy startedBy, @Nullable Instant due) {
        if (byToken(handle, token).isEmpty()) {
            handle.createUpdate(
                            "INSERT INTO ladle_run (token, job, status, started_by, due_at, scheduled_at) VALUES (?, ?, 'QUEUED', ?, ?, ?)")
                    .bind(0, token)
                    .bind(1, job)
                    .bind(2, startedBy.name())
                    .bind(3, due == null ? null : Long.valueOf(due.toEpochMilli()))
                    .bind(4, due == null ? clock.millis() : due.toEpochMilli())
                    .execute();
        }
        return byToken(handle, token).orElseThrow();
    }

    private static Optional<Lease> byToken(Handle handle, String token) {
        return handle.select("SELECT id, job, token FROM ladle_run WHERE token = ?", token)
                .map((row, unused) -> Lease.read(row))
                .findOne();
    }

    static boolean has(Handle handle, String job, RunStatus status) {
        return handle.select(
                        "SELECT 1 FROM ladle_run USE INDEX (ladle_run_by_status) WHERE status = ? AND job = ? LIMIT 1",
                        status.name(),
                        job)
                .mapTo(int.class)
                .findOne()
                .isPresent();
    }
}
