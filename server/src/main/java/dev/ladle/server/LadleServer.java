package dev.ladle.server;

import dev.ladle.core.Environment;
import dev.ladle.metastore.Metastore;
import dev.ladle.server.http.AdminToken;
import dev.ladle.server.http.HttpFront;
import dev.ladle.server.http.Pages;
import dev.ladle.server.run.Dispatcher;
import dev.ladle.server.run.JobRunner;
import dev.ladle.server.schedule.JobsDirectory;
import dev.ladle.server.schedule.Timetable;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A running server: scheduler, runs and HTTP, over a metastore that its caller owns. */
public final class LadleServer implements AutoCloseable {
    private final Dispatcher dispatcher;
    private final JobService service;
    private final HttpFront http;
    private final Timetable timetable;

    /**
     * How a server is set up.
     *
     * @param port 0 for any that is free
     * @param jobsDirectory absolute
     */
    public record Config(int port, Optional<Path> jobsDirectory, AdminToken token, Environment environment) {}

    public LadleServer(Config config, Metastore metastore, Pages pages) {
        List<String> brokenFiles = config.jobsDirectory()
                .map(directory -> JobsDirectory.load(
                        directory, metastore.jobs(), config.environment().ladleHome()))
                .orElse(List.of());
        dispatcher = new Dispatcher(new JobRunner(metastore, config.environment()));
        service = new JobService(metastore, dispatcher::wake, brokenFiles);
        http = new HttpFront(config.port(), config.token(), service, pages);
        dispatcher.start();
        timetable = Timetable.start(metastore, dispatcher::wake);
    }

    public URI address() {
        return http.address();
    }

    public JobService service() {
        return service;
    }

    @Override
    public void close() {
        try (http;
                dispatcher) {
            timetable.close();
        }
    }
}
