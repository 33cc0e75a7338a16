package dev.ladle.cli;

import static java.util.stream.Collectors.joining;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.job.JobFiles;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Setting;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import dev.ladle.core.spec.HadoopSpec;
import dev.ladle.core.spec.Incremental;
import dev.ladle.core.spec.Tool;
import dev.ladle.metastore.Metastore;
import dev.ladle.metastore.SavedJob;
import dev.ladle.server.run.JobRunner;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code ladle job}: saves, shows and runs jobs. It works beside a server on the same LADLE_HOME. */
final class JobCommand implements Command {
    private static final String ACTION = "action";
    private static final ValueType<String> NAME = ValueType.text("NAME");
    private static final Option<String> CREATE = Option.of(
                    "create", NAME, "Save the tool and flags that follow -- as a job.")
            .decides(ACTION);
    private static final Option<String> APPLY = Option.of(
                    "apply",
                    ValueType.text("FILE|DIR"),
                    "Save YAML jobs. One that exists keeps its last value and history.")
            .decides(ACTION);
    private static final Option<Boolean> CHECK = Option.toggle("check", "With --apply: only check the files.");
    private static final Option<String> EXEC = Option.of(
                    "exec", NAME, "Run a job. Flags after -- override the saved ones, for this run only.")
            .decides(ACTION);
    private static final Option<Boolean> LIST =
            Option.toggle("list", "List the jobs.").decides(ACTION);
    private static final Option<String> SHOW =
            Option.of("show", NAME, "Show a job's options and last value.").decides(ACTION);
    private static final Option<String> DELETE = Option.of(
                    "delete", NAME, "Delete a job, with its last value and history. Its data stays.")
            .decides(ACTION);

    private static final Option<String> META_CONNECT = Option.of(
            "meta-connect",
            ValueType.ANY,
            "This version of Ladle keeps jobs only in $LADLE_HOME.",
            Option.Support.REFUSED);

    @Override
    public Usage usage() {
        return new Usage(
                "job",
                "Save, show and run jobs.",
                List.of(
                        OptionGroup.of("Actions", CREATE, APPLY, CHECK, EXEC, LIST, SHOW, DELETE, META_CONNECT),
                        HadoopSpec.options()),
                "[-- TOOL FLAGS...]");
    }

    @Override
    public void run(Invocation invocation) {
        Settings settings = invocation.settings();
        settings.check();
        settings.needs(CHECK, APPLY);
        if (!invocation.operands().isEmpty() && !settings.has(CREATE) && !settings.has(EXEC)) {
            throw LadleException.invalid(
                    "Only --create and --exec take more words.", "Give --apply one file, or a directory.");
        }
        if (settings.has(CREATE)) {
            create(settings.require(CREATE), invocation);
        } else if (settings.has(APPLY)) {
            apply(invocation.environment().resolve(settings.require(APPLY)), invocation);
        } else if (settings.has(EXEC)) {
            withMetastore(invocation, metastore -> exec(settings.require(EXEC), metastore, invocation));
        } else if (settings.has(LIST)) {
            withMetastore(invocation, metastore -> list(metastore, invocation.terminal()));
        } else if (settings.has(SHOW)) {
            withMetastore(
                    invocation,
                    metastore -> show(metastore.jobs().require(settings.require(SHOW)), invocation.terminal()));
        } else if (settings.has(DELETE)) {
            withMetastore(invocation, metastore -> metastore.jobs().delete(settings.require(DELETE)));
        } else {
            throw LadleException.invalid(
                    "job needs an action.", "Give one of --create, --apply, --exec, --list, --show and --delete.");
        }
    }

    private static void withMetastore(Invocation invocation, Consumer<Metastore> action) {
        try (Metastore metastore = Metastore.open(invocation.environment().ladleHome(), Clock.systemUTC())) {
            action.accept(metastore);
        }
    }

    private static void create(String name, Invocation invocation) {
        List<String> words = invocation.operands();
        Tool tool = words.stream()
                .findFirst()
                .flatMap(Tool::named)
                .orElseThrow(() -> LadleException.invalid(
                        "--create needs a tool to save: " + String.join(", ", Tool.names()) + ".",
                        "Write it after '-- ', as in: ladle job --create orders -- import --table orders ..."));
        ToolCommand command = new ToolCommand(tool);
        Settings flags = toolFlags(command, words.subList(1, words.size()), invocation);
        if (flags.has(ToolCommand.DRY_RUN)) {
            throw LadleException.invalid(
                    "--dry-run cannot be saved.", "Try a saved job with: ladle job --exec NAME -- --dry-run");
        }
        Environment environment = invocation.environment();
        JobDefinition job = new JobDefinition(
                        name,
                        Optional.empty(),
                        ZoneId.systemDefault(),
                        environment.directory(),
                        tool,
                        command.fromCommandLine(flags, invocation))
                .checked(environment.ladleHome());
        withMetastore(invocation, metastore -> metastore.jobs().create(job));
    }

    private static void apply(Path path, Invocation invocation) {
        JobFiles.Loaded loaded = JobFiles.load(path, invocation.environment().ladleHome());
        if (!loaded.problems().isEmpty()) {
            throw LadleException.invalid(
                    loaded.problems().stream().map(LadleException::getMessage).collect(joining("\n")), "");
        }
        if (loaded.jobs().isEmpty()) {
            throw LadleException.invalid(path + " holds no job file.", "Their names end in .yaml or .yml.");
        }
        boolean checkOnly = invocation.settings().has(CHECK);
        if (!checkOnly) {
            withMetastore(invocation, metastore -> metastore.jobs().apply(loaded.jobs()));
        }
        loaded.jobs().forEach(job -> invocation.terminal().print((checkOnly ? "Valid: " : "Saved: ") + job.name()));
    }

    private static void exec(String name, Metastore metastore, Invocation invocation) {
        Tool tool = metastore.jobs().require(name).definition().tool();
        Settings flags = toolFlags(new ToolCommand(tool), invocation.operands(), invocation);
        Settings overrides = ToolCommand.withPassword(flags, invocation.terminal());
        JobRunner runner = new JobRunner(metastore, invocation.environment());
        if (flags.has(ToolCommand.DRY_RUN)) {
            runner.explain(name, overrides, invocation.terminal());
        } else {
            runner.runNow(name, overrides, invocation.terminal(), invocation.cancellation());
        }
    }

    /** Those after the --, and Hadoop's generic options, which Sqoop takes before the action. */
    private static Settings toolFlags(ToolCommand command, List<String> words, Invocation invocation) {
        Settings generic = invocation
                .settings()
                .filter(setting -> HadoopSpec.options().options().contains(setting.option()));
        return Flags.parse(command.usage(), words, invocation.terminal())
                .toolSettings()
                .over(generic);
    }

    private static void list(Metastore metastore, Terminal terminal) {
        terminal.print("Available jobs:");
        metastore.jobs().all().forEach(job -> terminal.print("  " + job.name()));
    }

    /** In Sqoop's layout and with its property names, which scripts search for. */
    private static void show(SavedJob saved, Terminal terminal) {
        JobDefinition job = saved.definition();
        terminal.print("Job: " + job.name());
        terminal.print("Tool: " + job.tool());
        terminal.print("Options:");
        terminal.print("----------------------------");
        job.schedule().ifPresent(schedule -> terminal.print("schedule = " + schedule));
        terminal.print("timezone = " + job.timezone());
        Settings current =
                Settings.of(saved.lastValue().map(value -> Setting.of(Incremental.LAST_VALUE, value)).stream()
                        .toList());
        current.over(job.settings())
                .all()
                .forEach(setting -> terminal.print(setting.option().property() + " = " + setting.shown()));
    }
}
