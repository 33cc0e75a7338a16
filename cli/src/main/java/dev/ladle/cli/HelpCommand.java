package dev.ladle.cli;

import java.util.List;

/** {@code ladle help}. */
final class HelpCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage("help", "List the commands, or the options of one.", List.of(), "[COMMAND]");
    }

    @Override
    public void run(Invocation invocation) {
        List<String> operands = invocation.operands();
        invocation
                .terminal()
                .print(
                        operands.isEmpty()
                                ? Help.overview()
                                : Help.of(Commands.named(operands.get(0)).usage()));
    }
}
