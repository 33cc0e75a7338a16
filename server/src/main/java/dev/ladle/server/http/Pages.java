package dev.ladle.server.http;

import dev.ladle.server.JobService;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;

/** What a server shows to browsers. Every request that is not for the API comes here. */
public interface Pages {
    void install(RoutesConfig routes, JobService service);

    /** Whether a request without the token may go on. If not, this has written the reply. */
    boolean admit(Context request);

    /** Writes the body of an error whose status is set. */
    void showError(Context request, String message);
}
