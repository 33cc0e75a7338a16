package dev.ladle.web;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.metastore.Run;
import dev.ladle.server.JobService;
import dev.ladle.server.JobView;
import dev.ladle.server.Page;
import dev.ladle.server.http.AdminToken;
import dev.ladle.server.http.Pages;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The dashboard's routes. */
public final class Dashboard implements Pages {
    private static final String LOGIN = "/login";
    private static final int PAGE_SIZE = 50;
    private static final int RECENT_RUNS = 12;

    private final TemplateEngine templates =
            TemplateEngine.createPrecompiled(null, ContentType.Html, null, "dev.ladle.web.templates");
    private final Logins logins = new Logins();
    private final AdminToken token;

    /** A job on the front page, with its latest runs, newest first. */
    public record JobRow(JobView job, List<Run> recent) {}

    public Dashboard(AdminToken token) {
        this.token = token;
    }

    /** An address that logs its visitor in, for the next hour. */
    public URI loginLink(URI server) {
        return server.resolve(LOGIN + "?code=" + logins.newLinkCode());
    }

    @Override
    public void install(RoutesConfig routes, JobService service) {
        Assets.install(routes);
        routes.get(LOGIN, request -> {
            String code = request.queryParam("code");
            logInIf(code != null && logins.isLinkCode(code), request, code == null ? "" : "That link has expired.");
        });
        routes.post(
                LOGIN,
                request -> logInIf(
                        token.matches(requireNonNullElse(request.formParam("token"), "")),
                        request,
                        "That is not the token."));
        routes.post("/logout", request -> {
            logins.logOut(request);
            request.redirect(LOGIN, HttpStatus.SEE_OTHER);
        });

        routes.get("/", request -> {
            Page<JobView> jobs = service.jobs(cursor(request), PAGE_SIZE);
            List<JobRow> rows = jobs.items().stream()
                    .map(job -> new JobRow(
                            job, service.runs(job.name(), "", RECENT_RUNS).items()))
                    .toList();
            render(
                    request,
                    "jobs.jte",
                    Map.of("jobs", new Page<>(rows, jobs.next()), "brokenFiles", service.brokenFiles()));
        });
        routes.get("/jobs/{name}", request -> {
            JobView job = service.job(request.pathParam("name"));
            render(
                    request,
                    "job.jte",
                    Map.of("job", job, "runs", service.runs(job.name(), cursor(request), PAGE_SIZE)));
        });
        routes.post(
                "/jobs/{name}/runs",
                request -> request.redirect(Show.link(service.start(request.pathParam("name"))), HttpStatus.SEE_OTHER));
        routes.get("/runs/{id}", request -> {
            Run run = service.run(request.pathParam("id"));
            render(request, "run.jte", Map.of("run", run, "splits", service.splits(run), "log", service.log(run)));
        });
    }

    @Override
    public boolean admit(Context request) {
        if (request.path().equals(LOGIN) || Assets.has(request.path())) {
            return true;
        }
        Optional<String> csrf = logins.csrf(request);
        if (csrf.isEmpty()) {
            if (request.header("HX-Request") == null) {
                request.redirect(LOGIN, HttpStatus.SEE_OTHER);
            } else {
                request.status(HttpStatus.UNAUTHORIZED)
                        .header("HX-Redirect", LOGIN); // Or a refresh would swap in the login form.
            }
            return false;
        }
        if (!request.method().equals(HandlerType.GET) && !csrf.get().equals(request.formParam("csrf"))) {
            throw new ForbiddenResponse("That form is out of date. Go back, reload the page and try again.");
        }
        return true;
    }

    @Override
    public void showError(Context request, String message) {
        render(request, "error.jte", Map.of("message", message));
    }

    private void logInIf(boolean allowed, Context request, String refusal) {
        if (allowed) {
            logins.logIn(request);
            request.redirect("/", HttpStatus.SEE_OTHER);
        } else {
            render(
                    request.status(refusal.isEmpty() ? HttpStatus.OK : HttpStatus.UNAUTHORIZED),
                    "login.jte",
                    Map.of("refusal", refusal));
        }
    }

    private void render(Context request, String template, Map<String, Object> model) {
        Map<String, Object> parameters = new HashMap<>(model);
        parameters.put("csrf", logins.csrf(request).orElse(""));
        StringOutput html = new StringOutput();
        templates.render(template, parameters, html);
        request.contentType("text/html; charset=utf-8").result(html.toString());
    }

    private static String cursor(Context request) {
        return requireNonNullElse(request.queryParam("cursor"), "");
    }
}
