package dev.ladle.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.ladle.cli.Command;
import dev.ladle.cli.Invocation;
import dev.ladle.cli.ServerCommand;
import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.LadleHome;
import dev.ladle.core.ProcessLock;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.metastore.Metastore;
import dev.ladle.server.LadleServer;
import dev.ladle.server.http.AdminToken;
import dev.ladle.web.Dashboard;
import dev.ladle.worker.storage.Locations;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A server over a sample database. All that it writes is under {@code $LADLE_HOME/demo}, and begins anew each time. */
public final class DemoCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "demo",
                "Try it: a sample database, scheduled jobs and the dashboard.",
                List.of(OptionGroup.of("Demo", ServerCommand.PORT)),
                "");
    }

    @Override
    public void run(Invocation invocation) throws InterruptedException {
        LadleHome home = invocation.environment().ladleHome();
        int port = invocation.settings().require(ServerCommand.PORT);
        Path root = home.privateDirectory("demo");
        try (Closeable unused = ProcessLock.tryAcquire(root.resolve("lock"))
                .orElseThrow(() -> LadleException.failed(
                        "The demo is already running.", "Stop it first, or set another LADLE_HOME."))) {
            for (String leftover : List.of("jobs.d", "metastore", "warehouse")) {
                Locations.open(root.resolve(leftover).toUri()).delete();
            }
            // No variables, so that nothing of the user's, such as HADOOP_CONF_DIR, can lead the jobs elsewhere.
            Environment environment = new Environment(root, Map.of("LADLE_HOME", root.toString()));
            serve(
                    new LadleServer.Config(port, Optional.of(copyExampleJobs(root)), AdminToken.of(home), environment),
                    invocation);
        } catch (IOException e) {
            throw LadleException.cannot("set the demo up in " + root, e);
        }
    }

    /** Their targets are relative, so the copies write inside the demo's directory. */
    private static Path copyExampleJobs(Path root) throws IOException {
        Path copy = Files.createDirectory(root.resolve("jobs.d"));
        for (String job : RetailShop.TABLES) {
            try (InputStream example =
                    requireNonNull(DemoCommand.class.getResourceAsStream("jobs.d/" + job + ".yaml"), job)) {
                Files.copy(example, copy.resolve(job + ".yaml"));
            }
        }
        return copy;
    }

    private static void serve(LadleServer.Config config, Invocation invocation) throws InterruptedException {
        Dashboard dashboard = new Dashboard(config.token());
        try (Metastore metastore = Metastore.open(config.environment().ladleHome(), Clock.systemUTC());
                RetailShop unused = new RetailShop();
                LadleServer server = new LadleServer(config, metastore, dashboard)) {
            RetailShop.TABLES.forEach(server.service()::start);
            invocation.terminal().print("""
          A sample shop is taking orders, and Ladle is importing them into
            %s

          Open the dashboard:
            %s

          Ctrl-C ends the demo.""".formatted(
                            config.environment().resolve("warehouse"), dashboard.loginLink(server.address())));
            invocation.awaitInterruption();
        }
    }
}
