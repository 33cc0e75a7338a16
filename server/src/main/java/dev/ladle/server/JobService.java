package dev.ladle.server;

import dev.ladle.core.run.SplitReport;
import dev.ladle.metastore.LogLine;
import dev.ladle.metastore.Metastore;
import dev.ladle.metastore.Run;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Optional;

/** What can be asked of a server, for the API and the dashboard alike. A cursor is empty for the first page. */
public final class JobService {
    private final Metastore metastore;
    private final Runnable onQueued;
    private final List<String> brokenFiles;

    JobService(Metastore metastore, Runnable onQueued, List<String> brokenFiles) {
        this.metastore = metastore;
        this.onQueued = onQueued;
        this.brokenFiles = brokenFiles;
    }

    public Page<JobView> jobs(String cursor, int limit) {
        return Page.of(
                metastore.jobs().after(cursor, limit + 1).stream()
                        .map(JobView::of)
                        .toList(),
                limit,
                JobView::name);
    }

    public JobView job(String name) {
        return metastore.jobs().find(name).map(JobView::of).orElseThrow(() -> noSuchJob(name));
    }

    /** Newest first. */
    public Page<Run> runs(String job, String cursor, int limit) {
        if (!cursor.matches("\\d{0,18}")) {
            throw new BadRequestResponse("The cursor must be the 'next' of an earlier reply.");
        }
        List<Run> runs =
                metastore.history().ofJob(job, cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor), limit + 1);
        if (runs.isEmpty() && metastore.jobs().find(job).isEmpty()) {
            throw noSuchJob(job);
        }
        return Page.of(runs, limit, run -> Long.toString(run.id()));
    }

    public Run run(String id) {
        return Optional.of(id)
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .flatMap(metastore.history()::find)
                .orElseThrow(() -> new NotFoundResponse("There is no run " + id + "."));
    }

    public List<SplitReport> splits(Run run) {
        return metastore.history().splits(run.id());
    }

    public List<LogLine> log(Run run) {
        return metastore.history().log(run.id());
    }

    /** Queues a run, which starts once the job is free. */
    public Run start(String job) {
        Run run = metastore
                .queue()
                .request(job)
                .flatMap(metastore.history()::find)
                .orElseThrow(() -> noSuchJob(job));
        onQueued.run();
        return run;
    }

    /** Why some job files could not be loaded. */
    public List<String> brokenFiles() {
        return brokenFiles;
    }

    private static NotFoundResponse noSuchJob(String name) {
        return new NotFoundResponse("There is no job named " + name + ".");
    }
}
