package dev.ladle.worker.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.spec.HadoopSpec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the paths that users type, which are Hadoop URIs, into locations. */
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):/.*");
    private static final String LOCAL = "file";

    private Locations() {}

    /** A path with no scheme follows {@code fs.defaultFS}, and is local if there is none. */
    public static boolean isLocal(String path, HadoopSpec hadoop, Environment environment) {
        return scheme(path, hadoop, environment).equals(LOCAL);
    }

    public static boolean hasScheme(String path) {
        return SCHEME.matcher(path).matches();
    }

    private static String scheme(String path, HadoopSpec hadoop, Environment environment) {
        if (hasScheme(path)) {
            return path.substring(0, path.indexOf(':'));
        }
        boolean configured = environment
                .variable("HADOOP_CONF_DIR")
                .or(() -> hadoop.property("fs.defaultFS"))
                .or(() -> hadoop.property("fs.default.name"))
                .isPresent();
        return configured ? new HadoopSite(hadoop, environment).defaultScheme() : LOCAL;
    }

    public static Location resolve(String path, HadoopSpec hadoop, Environment environment) {
        String scheme = scheme(path, hadoop, environment);
        if (!scheme.equals(LOCAL)) {
            throw LadleException.invalid(
                    "%s is on the file system '%s', and this version of Ladle handles only local data."
                            .formatted(path, scheme),
                    "Give a local directory, as in file:///data/orders.");
        }
        return local(environment.resolve(path));
    }

    /** The locations that a path with *, ?, [ ] or { } matches, or the path itself if something has that very name. */
    public static List<Location> glob(String pattern, HadoopSpec hadoop, Environment environment) {
        Location literal = resolve(pattern, hadoop, environment);
        Path path = environment.resolve(pattern);
        if (Files.exists(path) || !pattern.matches(".*[*?\\[{].*")) {
            return List.of(literal);
        }
        List<Path> found = List.of(requireNonNull(path.getRoot()));
        for (Path segment : path) {
            found = found.stream()
                    .flatMap(directory -> children(directory, segment.toString()))
                    .toList();
        }
        if (found.isEmpty()) {
            throw LadleException.failed("Nothing matches " + path + ".", "");
        }
        return found.stream().map(Locations::local).toList();
    }

    /** As in Hadoop, a wildcard passes over names that start with a dot or an underscore. */
    private static Stream<Path> children(Path directory, String segment) {
        if (Files.exists(directory.resolve(segment))) {
            return Stream.of(directory.resolve(segment));
        }
        PathMatcher matcher = directory.getFileSystem().getPathMatcher("glob:" + segment);
        return Stream.of(requireNonNullElse(directory.toFile().list(), new String[0]))
                .filter(name -> !name.startsWith(".") && !name.startsWith("_") && matcher.matches(Path.of(name)))
                .sorted()
                .map(directory::resolve);
    }

    /** Follows symbolic links. */
    public static Location local(Path path) {
        try {
            return LocalLocation.resolved(path.toAbsolutePath());
        } catch (IOException e) {
            throw LadleException.cannot("reach " + path, e);
        }
    }

    /** Refuses to replace what a mistyped path or an unset variable leads to: a home, the working directory, or more. */
    public static void refuseIfVital(Location directory, Environment environment) {
        for (Path vital : List.of(
                environment.userHome(),
                environment.directory(),
                environment.ladleHome().root())) {
            for (Optional<Location> above = Optional.of(local(vital));
                    above.isPresent();
                    above = above.get().parent()) {
                if (above.get().uri().equals(directory.uri())) {
                    throw LadleException.invalid(
                            "--delete-target-dir would delete %s.".formatted(vital),
                            "Give --target-dir a directory of its own.");
                }
            }
        }
    }

    public static Location open(URI uri) {
        return new LocalLocation(Path.of(uri));
    }
}
