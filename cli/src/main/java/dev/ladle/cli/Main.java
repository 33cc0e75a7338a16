package dev.ladle.cli;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.worker.run.Cancellation;
import java.util.List;
import java.util.Locale;

/** The entry point. Exit status: 0 done, 1 the run failed, 2 the command or a job file is wrong. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        Interruption interruption = Interruption.install();
        Terminal terminal = Terminal.ofProcess();
        int status = run(List.of(args), Environment.ofProcess(), terminal, interruption.cancellation());
        interruption.exit(status);
    }

    /** The name that the command was started by: ladle, or sqoop. */
    static String program() {
        return System.getProperty("ladle.program", "ladle");
    }

    static boolean isSqoop() {
        return program().equals("sqoop");
    }

    static int run(List<String> typed, Environment environment, Terminal terminal, Cancellation cancellation) {
        try {
            List<String> args = Words.tidy(typed, environment);
            if (args.isEmpty()) {
                throw LadleException.invalid(Help.overview(), "");
            }
            Command command = Commands.named(args.get(0));
            Flags flags = Flags.parse(command.usage(), args.subList(1, args.size()), terminal);

            if (flags.settings().has(Flags.HELP)) {
                terminal.print(Help.of(command.usage()));
            } else {
                command.run(new Invocation(flags.toolSettings(), flags.rest(), environment, terminal, cancellation));
            }
            terminal.flush();
            return 0;
        } catch (RuntimeException | InterruptedException | Error e) {
            LadleException failure = LadleException.of(e);
            terminal.fail(failure);
            return failure.kind() == LadleException.Kind.INVALID ? 2 : 1;
        }
    }
}
