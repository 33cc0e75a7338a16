package dev.ladle.cli;

import dev.ladle.cli.demo.DemoCommand;
import dev.ladle.core.LadleException;
import dev.ladle.core.Suggestions;
import java.util.List;

/** All commands, in the order of the help. Each is made only when it is asked for, to keep the start quick. */
final class Commands {
    static final List<String> NAMES = List.of("import", "job", "server", "demo", "help", "version");

    private Commands() {}

    static Command named(String name) {
        return switch (name) {
            case "import" -> new ImportCommand();
            case "job" -> new JobCommand();
            case "server" -> new ServerCommand();
            case "demo" -> new DemoCommand();
            case "help", "--help", "-h" -> new HelpCommand();
            case "version", "--version" -> new VersionCommand();
            default ->
                throw LadleException.invalid(
                        "There is no command named %s.".formatted(name),
                        Suggestions.didYouMean(name, NAMES, "'ladle help' lists them."));
        };
    }
}
