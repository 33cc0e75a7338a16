package dev.ladle.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.core.LadleException;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.job.JobYaml;
import dev.ladle.core.option.Setting;
import dev.ladle.core.option.ValueType;
import dev.ladle.core.spec.Incremental;
import dev.ladle.metastore.JobStore;
import dev.ladle.metastore.Metastore;
import dev.ladle.metastore.Run;
import dev.ladle.metastore.SavedJob;
import dev.ladle.server.Json;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code ladle job} prints of a job and its runs. */
record JobReports(Metastore metastore, Terminal terminal) {
    private static final int HISTORY_LENGTH = 100;

    void list() {
        terminal.print("Available jobs:");
        metastore.jobs().all().forEach(job -> terminal.print("  " + job.name()));
    }

    /** In Sqoop's layout and with its property names, which scripts search for. */
    void show(String name) {
        JobDefinition job = withLastValue(name);
        terminal.print("Job: " + job.name());
        terminal.print("Tool: " + job.tool());
        terminal.print("Options:");
        terminal.print("----------------------------");
        job.schedule().ifPresent(schedule -> terminal.print("schedule = " + schedule));
        terminal.print("timezone = " + job.timezone());
        job.settings().all().forEach(setting -> terminal.print(setting.option().property() + " = " + setting.shown()));
    }

    void showYaml(String name) {
        terminal.print(JobYaml.format(withLastValue(name), Setting::shown).stripTrailing());
    }

    private JobDefinition withLastValue(String name) {
        SavedJob saved = metastore.jobs().require(name);
        JobDefinition job = saved.definition();
        return saved.lastValue()
                .map(value -> job.withSettings(job.settings().with(Incremental.LAST_VALUE, value)))
                .orElse(job);
    }

    void history(String name, boolean json) {
        metastore.jobs().require(name);
        List<Run> runs = metastore.history().ofJob(name, Long.MAX_VALUE, HISTORY_LENGTH);
        List<JobStore.LastValueEdit> edits = metastore.jobs().lastValueEdits(name);
        if (json) {
            terminal.print(Json.write(Map.of("items", runs, "lastValueEdits", edits)));
            return;
        }
        String row = "%6s  %-9s  %-20s  %12s  %s";
        terminal.print(row.formatted("RUN", "STATUS", "SCHEDULED", "ROWS", "LAST VALUE OR ERROR"));
        for (Run run : runs) {
            String result = requireNonNullElse(run.error(), requireNonNullElse(run.lastValue(), ""))
                    .lines()
                    .findFirst()
                    .orElse("");
            terminal.print(row.formatted(
                            run.id(),
                            ValueType.spell(run.status()),
                            run.scheduledAt().truncatedTo(ChronoUnit.SECONDS),
                            run.rows(),
                            result)
                    .stripTrailing());
        }
        edits.forEach(edit -> terminal.print("At %s the last value was set to %s. It had been %s."
                .formatted(
                        edit.time().truncatedTo(ChronoUnit.SECONDS),
                        edit.value(),
                        requireNonNullElse(edit.previous(), "unset"))));
    }

    /** Of the job's latest run, unless one is named. */
    void logs(String name, Optional<String> runId) {
        metastore.jobs().require(name);
        Optional<Run> run = runId.isEmpty()
                ? metastore.history().ofJob(name, Long.MAX_VALUE, 1).stream().findFirst()
                : runId.filter(id -> id.matches("\\d{1,18}"))
                        .map(Long::parseLong)
                        .flatMap(metastore.history()::find)
                        .filter(found -> found.job().equals(name));
        metastore
                .history()
                .log(run.orElseThrow(() -> LadleException.failed(
                                "The job %s has no %s."
                                        .formatted(
                                                name,
                                                runId.map(id -> "run " + id).orElse("run yet")),
                                ""))
                        .id())
                .forEach(line -> terminal.print("%s %-5s %s".formatted(line.time(), line.level(), line.message())));
    }
}
