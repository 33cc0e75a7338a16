package dev.ladle.worker.db;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.TextFiles;
import dev.ladle.core.spec.ConnectionSpec;

/** Fetches a password from where the job says it is. */
final class Passwords {
    private Passwords() {}

    static String reveal(ConnectionSpec.Password password, Environment environment) {
        if (password instanceof ConnectionSpec.Password.InFile file) {
            // Editors and echo end a file with a line break, which is no part of the password.
            return TextFiles.read(environment.resolve(file.path())).replaceFirst("[\r\n]+\\z", "");
        }
        if (password instanceof ConnectionSpec.Password.InVariable variable) {
            return environment
                    .variable(variable.name())
                    .orElseThrow(() -> LadleException.invalid(
                            "The variable %s, which --password-env names, is not set.".formatted(variable.name()),
                            "Set it for the process that runs the job."));
        }
        return ((ConnectionSpec.Password.Typed) password).text();
    }
}
