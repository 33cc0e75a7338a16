package dev.ladle.web;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.core.RandomTokens;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Browser sessions. They live in memory, so a restart logs everyone out. */
final class Logins {
    private static final Duration SESSION_LENGTH = Duration.ofHours(12);
    private static final Duration LINK_LENGTH = Duration.ofHours(1);

    /** {@code csrf} goes into every form, where another site cannot read it. */
    private record Login(String csrf, Instant expires) {}

    private final Map<String, Login> sessions = new ConcurrentHashMap<>();
    private final Map<String, Instant> linkCodes = new ConcurrentHashMap<>();

    /** A code that logs in for a while, so that a printed link need not hold the token. */
    String newLinkCode() {
        String code = RandomTokens.next();
        linkCodes.put(code, Instant.now().plus(LINK_LENGTH));
        return code;
    }

    boolean isLinkCode(String code) {
        return linkCodes.getOrDefault(code, Instant.MIN).isAfter(Instant.now());
    }

    void logIn(Context request) {
        Instant now = Instant.now();
        sessions.values().removeIf(login -> login.expires().isBefore(now));
        String id = RandomTokens.next();
        sessions.put(id, new Login(RandomTokens.next(), now.plus(SESSION_LENGTH)));
        request.cookie(new Cookie(cookieName(request), id, "/", -1, false, true, null, SameSite.LAX));
    }

    void logOut(Context request) {
        sessions.remove(sessionId(request));
        request.removeCookie(cookieName(request));
    }

    /** The token that this browser's forms must carry; empty if it is not logged in. */
    Optional<String> csrf(Context request) {
        return Optional.ofNullable(sessions.get(sessionId(request)))
                .filter(login -> login.expires().isAfter(Instant.now()))
                .map(Login::csrf);
    }

    private static String sessionId(Context request) {
        return requireNonNullElse(request.cookie(cookieName(request)), "");
    }

    // Browsers share cookies between ports, and two servers must not overwrite each other's.
    private static String cookieName(Context request) {
        return "ladle-" + request.req().getLocalPort();
    }
}
