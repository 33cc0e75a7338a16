package dev.ladle.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;

/** {@code ladle version}. */
final class VersionCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage("version", "Print the version.", List.of(), "");
    }

    @Override
    public void run(Invocation invocation) {
        invocation
                .terminal()
                .print("Ladle "
                        + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)")
                        + (Main.isSqoop() ? ", with the command line of Sqoop 1.4.7" : ""));
    }
}
