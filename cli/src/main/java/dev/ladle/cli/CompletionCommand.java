package dev.ladle.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** {@code ladle completion}. */
final class CompletionCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage("completion", "Print completions for bash and zsh: source <(ladle completion)", List.of(), "");
    }

    @Override
    public void run(Invocation invocation) {
        CommandSpec all = CommandSpec.create().name(Main.program());
        Commands.NAMES.forEach(
                name -> all.addSubcommand(name, Help.spec(Commands.named(name).usage())));
        invocation.terminal().print(AutoComplete.bash(Main.program(), new CommandLine(all)));
    }
}
