package dev.ladle.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.metastore.Run;
import dev.ladle.server.JobService;
import dev.ladle.server.Page;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;

/** The routes under /api/v1. */
final class Api {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 1000;

    private Api() {}

    static void install(RoutesConfig routes, JobService service) {
        routes.get("/api/v1/jobs", request -> request.json(service.jobs(cursor(request), limit(request))));
        routes.get("/api/v1/jobs/{name}", request -> request.json(service.job(request.pathParam("name"))));
        routes.get(
                "/api/v1/jobs/{name}/runs",
                request -> request.json(service.runs(request.pathParam("name"), cursor(request), limit(request))));
        routes.post("/api/v1/jobs/{name}/runs", request -> {
            Run run = service.start(request.pathParam("name"));
            request.status(HttpStatus.ACCEPTED)
                    .header("Location", "/api/v1/runs/" + run.id())
                    .json(run);
        });
        routes.get("/api/v1/runs/{id}", request -> request.json(service.run(request.pathParam("id"))));
        routes.get(
                "/api/v1/runs/{id}/splits",
                request -> request.json(new Page<>(service.splits(service.run(request.pathParam("id"))), null)));
        routes.get(
                "/api/v1/runs/{id}/logs",
                request -> request.json(new Page<>(service.log(service.run(request.pathParam("id"))), null)));
    }

    private static String cursor(Context request) {
        return requireNonNullElse(request.queryParam("cursor"), "");
    }

    private static int limit(Context request) {
        String text = request.queryParam("limit");
        if (text != null && !text.matches("[1-9]\\d{0,8}")) {
            throw new BadRequestResponse("limit must be a positive whole number.");
        }
        return text == null ? DEFAULT_LIMIT : Math.min(MAX_LIMIT, Integer.parseInt(text));
    }
}
