package dev.ladle.core;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Where a command or job runs.
 *
 * @param directory the absolute directory that relative local paths start from
 */
public record Environment(Path directory, Map<String, String> variables) {
    public Environment {
        variables = Map.copyOf(variables);
    }

    public static Environment ofProcess() {
        return new Environment(Path.of("").toAbsolutePath(), System.getenv());
    }

    public Environment in(Path otherDirectory) {
        return new Environment(otherDirectory, variables);
    }

    /** A variable's value. An empty one counts as unset, as it does in shell scripts. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
    }

    /** Resolves a local path or {@code file:} URI, with {@code ~/} for files that no shell has expanded. */
    public Path resolve(String path) {
        String plain = path.replaceFirst("^file:(//(localhost)?(?=/))?", "");
        return (plain.startsWith("~/") ? userHome().resolve(plain.substring(2)) : directory.resolve(plain)).normalize();
    }

    public Path userHome() {
        return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
    }

    public LadleHome ladleHome() {
        return new LadleHome(variable("LADLE_HOME")
                .map(Path::of)
                .orElse(userHome().resolve(".ladle"))
                .toAbsolutePath());
    }

    @Override
    public String toString() {
        return "Environment in " + directory; // Variables may hold passwords.
    }
}
