package dev.ladle.worker.storage;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the paths that users type, which are Hadoop URIs, into locations. */
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):/.*");

    private Locations() {}

    /** A path with no scheme follows {@code fs.defaultFS} from HADOOP_CONF_DIR, and is local if there is none. */
    public static Location resolve(String path, Environment environment) {
        Matcher explicit = SCHEME.matcher(path);
        String scheme = explicit.matches()
                ? explicit.group(1)
                : environment
                        .variable("HADOOP_CONF_DIR")
                        .map(directory -> HadoopSite.defaultScheme(Path.of(directory)))
                        .orElse("file");
        if (!scheme.equals("file")) {
            throw LadleException.invalid(
                    "%s is on the file system '%s', and this version of Ladle writes only local files."
                            .formatted(path, scheme),
                    "Give a local directory, as in file:///data/orders.");
        }
        try {
            return LocalLocation.resolved(environment.resolve(path));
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
            for (Optional<Location> above = Optional.of(resolve("file:" + vital.toAbsolutePath(), environment));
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
