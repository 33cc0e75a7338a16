package dev.ladle.cli;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.LadleHome;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.ValueType;
import dev.ladle.metastore.Metastore;
import dev.ladle.server.LadleServer;
import dev.ladle.server.http.AdminToken;
import dev.ladle.web.Dashboard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** {@code ladle server}. */
public final class ServerCommand implements Command {
    public static final Option<Integer> PORT = Option.of(
                    "port", ValueType.number(0, 65_535), "The port to listen on, at 127.0.0.1; 0 for any that is free.")
            .byDefault("8420");
    private static final Option<String> JOBS_DIR = Option.of(
            "jobs-dir",
            ValueType.text("DIR"),
            "The YAML jobs to load at the start. Default: $LADLE_HOME/jobs.d, if that exists.");

    @Override
    public Usage usage() {
        return new Usage(
                "server",
                "Run the scheduler, the API and the dashboard.",
                List.of(OptionGroup.of("Server", PORT, JOBS_DIR)),
                "");
    }

    @Override
    public void run(Invocation invocation) throws InterruptedException {
        Environment environment = invocation.environment();
        LadleHome home = environment.ladleHome();
        int port = invocation.settings().require(PORT);
        Optional<Path> named = invocation.settings().find(JOBS_DIR).map(environment::resolve);
        if (named.isPresent() && !Files.isDirectory(named.get())) {
            throw LadleException.invalid(
                    named.get() + " is not a directory.", "Give --jobs-dir the directory that holds the YAML jobs.");
        }
        Optional<Path> jobs = named.or(
                () -> Optional.of(home.root().resolve("jobs.d").normalize()).filter(Files::isDirectory));
        AdminToken token = AdminToken.of(home);
        try (Metastore metastore = Metastore.open(home, Clock.systemUTC());
                LadleServer server = new LadleServer(
                        new LadleServer.Config(port, jobs, token, environment), metastore, new Dashboard(token))) {
            invocation
                    .terminal()
                    .print("Ladle is listening on %s. The token is in %s."
                            .formatted(server.address(), AdminToken.file(home)));
            invocation.awaitInterruption();
        }
    }
}
