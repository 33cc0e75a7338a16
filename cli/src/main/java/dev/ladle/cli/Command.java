package dev.ladle.cli;

import dev.ladle.core.option.OptionGroup;
import java.util.List;

/** What follows {@code ladle} on the command line. */
public interface Command {
    /**
     * What a command is called and what it takes.
     *
     * @param operands how the help shows the words that are not flags; empty if the command takes none
     */
    record Usage(String name, String summary, List<OptionGroup> groups, String operands) {}

    Usage usage();

    /** Throws {@link dev.ladle.core.LadleException} to fail. */
    void run(Invocation invocation) throws InterruptedException;
}
