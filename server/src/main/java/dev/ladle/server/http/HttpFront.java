package dev.ladle.server.http;

import dev.ladle.core.LadleException;
import dev.ladle.server.JobService;
import dev.ladle.server.Json;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinBindException;
import java.net.URI;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP listener. A request is refused unless something here says otherwise, so a new route is never open by mistake. */
public final class HttpFront implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpFront.class);
    private static final String LOOPBACK = "127.0.0.1";
    private static final String HEALTH = "/healthz";

    private final Javalin javalin;

    /** Port 0 takes any that is free. */
    public HttpFront(int port, AdminToken token, JobService service, Pages pages) {
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.http.maxRequestSize = 64 << 10;
            config.jsonMapper(new JavalinJackson(Json.mapper(), false));
            config.routes.before(request -> guard(request, token, pages));
            config.routes.get(HEALTH, request -> request.result("ok\n"));
            Api.install(config.routes, service);
            pages.install(config.routes, service);
            config.routes.exception(
                    HttpResponseException.class,
                    (e, request) -> refuse(request, e.getStatus(), String.valueOf(e.getMessage()), pages));
            config.routes.exception(Exception.class, (e, request) -> {
                LadleException failure = LadleException.of(e);
                LOG.error("{} {} failed. {}", request.method(), request.path(), failure.redactedStackTrace());
                refuse(request, HttpStatus.INTERNAL_SERVER_ERROR.getCode(), failure.getMessage(), pages);
            });
        });
        try {
            javalin.start(LOOPBACK, port);
        } catch (JavalinBindException e) {
            throw LadleException.failed(
                    "Cannot listen on port %d, which is in use or reserved.".formatted(port),
                    "Choose another with --port.",
                    e);
        }
    }

    public URI address() {
        return URI.create("http://" + LOOPBACK + ":" + javalin.port());
    }

    private static void guard(Context request, AdminToken token, Pages pages) {
        request.header(
                        "Content-Security-Policy",
                        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        if (request.path().equals(HEALTH) || token.isBearerOf(request.header("Authorization"))) {
            return;
        }
        if (isApi(request)) {
            request.header("WWW-Authenticate", "Bearer");
            throw new UnauthorizedResponse(
                    "Send the token from $LADLE_HOME/admin.token as 'Authorization: Bearer TOKEN'.");
        }
        if (!pages.admit(request)) {
            request.skipRemainingHandlers();
        }
    }

    private static void refuse(Context request, int status, String message, Pages pages) {
        request.status(status);
        if (isApi(request)) {
            request.json(Map.of("error", message));
        } else {
            pages.showError(request, message);
        }
    }

    private static boolean isApi(Context request) {
        return request.path().startsWith("/api/");
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
