package dev.ladle.server.run;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.data.Watermark;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.option.Settings;
import dev.ladle.core.run.LogLevel;
import dev.ladle.core.run.Outcome;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.Incremental;
import dev.ladle.metastore.Lease;
import dev.ladle.metastore.Metastore;
import dev.ladle.metastore.RunLedger;
import dev.ladle.metastore.RunStatus;
import dev.ladle.worker.Importer;
import dev.ladle.worker.Journal;
import dev.ladle.worker.plan.Position;
import dev.ladle.worker.run.Cancellation;
import dev.ladle.worker.run.RunContext;
import dev.ladle.worker.run.RunObserver;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs saved jobs, and sees to it that every run gets an end, with its files and its last value in agreement. */
public final class JobRunner {
    private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
    /** Long enough for a frequent schedule's run to get out of the way. */
    private static final Duration COMMAND_PATIENCE = Duration.ofSeconds(5);

    private static final Duration RETRY = Duration.ofMillis(100);

    private final Metastore metastore;
    private final RunLedger ledger;
    private final Environment environment;

    public JobRunner(Metastore metastore, Environment environment) {
        this.metastore = metastore;
        this.ledger = metastore.ledger();
        this.environment = environment;
    }

    /** Runs a job now, on this thread. The overrides count for this run only. */
    public Outcome runNow(String name, Settings overrides, RunObserver console, Cancellation cancellation) {
        JobDefinition saved = metastore.jobs().require(name).definition();
        saved.tool().check(overrides.over(saved.settings()));
        for (Instant deadline = Instant.now().plus(COMMAND_PATIENCE);
                Instant.now().isBefore(deadline);
                LockSupport.parkNanos(RETRY.toNanos())) {
            cancellation.check();
            endAbandonedRuns();
            Optional<Lease> lease = metastore.queue().claimNow(name, Owner.SELF);
            if (lease.isPresent()) {
                return run(lease.get(), overrides, console, cancellation);
            }
        }
        throw LadleException.failed("The job %s is already running.".formatted(name), "Wait for that run to end.");
    }

    Optional<Lease> claimNext() {
        return metastore.queue().claimNext(Owner.SELF);
    }

    /** A failure is recorded, and then thrown. */
    Outcome run(Lease lease, Settings overrides, RunObserver console, Cancellation cancellation) {
        try (RunRecorder recorder = new RunRecorder(ledger, lease, console, cancellation)) {
            try {
                JobDefinition job = metastore.jobs().require(lease.job()).definition();
                RunContext context = new RunContext(
                        lease.token(), job.timezone(), environment.in(job.directory()), recorder, cancellation);
                Optional<Watermark> watermark = overrides.has(Incremental.LAST_VALUE)
                        ? Optional.empty()
                        : metastore.jobs().watermark(job.name());
                return new Importer(ImportSpec.from(overrides.over(job.settings())), context)
                        .run(Position.saved(watermark), journal(lease, recorder));
            } catch (RuntimeException | Error e) {
                LadleException failure = LadleException.of(e);
                recorder.record(LogLevel.ERROR, failure.getMessage());
                recorder.record(LogLevel.DEBUG, failure.redactedStackTrace());
                recorder.flush();
                end(lease, cancellation.isCancelled() ? RunStatus.CANCELLED : RunStatus.FAILED, failure.getMessage());
                throw failure;
            }
        }
    }

    private Journal journal(Lease lease, RunRecorder recorder) {
        return new Journal() {
            @Override
            public void committing(Outcome outcome) {
                ledger.committing(lease, outcome);
            }

            @Override
            public void committed(Outcome outcome) {
                recorder.flush(); // So that a run is never seen to have ended without its log.
                ledger.committed(lease);
            }
        };
    }

    /** Ends the runs whose process has died or fallen silent. Until then, their jobs cannot run. */
    public void endAbandonedRuns() {
        for (RunLedger.Active run : ledger.active()) {
            if (run.expired() || Owner.isKnownDead(run.owner())) {
                end(
                        run.lease(),
                        RunStatus.FAILED,
                        "The process that ran this (%s) stopped before it was done.\nThe next run delivers its rows."
                                .formatted(run.owner()));
            }
        }
    }

    /** A run that had begun to commit may have succeeded after all, and only its target can tell. */
    private void end(Lease lease, RunStatus status, String error) {
        try {
            ledger.endUnlessCommitting(lease, status, error)
                    .ifPresent(target -> Importer.settle(target, lease.token(), committed -> {
                        if (committed) {
                            ledger.committed(lease);
                        } else {
                            ledger.rolledBack(lease, status, error);
                        }
                    }));
        } catch (LadleException e) {
            LOG.warn(
                    "Run {} of {} cannot be settled yet, and will be tried again. {}",
                    lease.runId(),
                    lease.job(),
                    e.getMessage());
        }
    }
}
