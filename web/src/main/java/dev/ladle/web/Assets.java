package dev.ladle.web;

import static java.util.Objects.requireNonNull;

import io.javalin.config.RoutesConfig;
import java.util.Map;

/** The few files that pages load. They are open to all, since the login page needs them. */
final class Assets {
    private record Asset(String resource, String contentType) {}

    private static final Map<String, Asset> BY_PATH = Map.of(
            "/assets/ladle.css", new Asset("ladle.css", "text/css"),
            "/assets/ladle.js", new Asset("ladle.js", "text/javascript"),
            "/assets/ladle.svg", new Asset("ladle.svg", "image/svg+xml"),
            "/assets/htmx.js",
                    new Asset("/META-INF/resources/webjars/htmx.org/2.0.8/dist/htmx.min.js", "text/javascript"));

    private Assets() {}

    static boolean has(String path) {
        return BY_PATH.containsKey(path);
    }

    static void install(RoutesConfig routes) {
        BY_PATH.forEach((path, asset) -> routes.get(
                path,
                request -> request.header("Cache-Control", "max-age=300")
                        .contentType(asset.contentType() + "; charset=utf-8")
                        .result(requireNonNull(Assets.class.getResourceAsStream(asset.resource()), asset.resource()))));
    }
}
