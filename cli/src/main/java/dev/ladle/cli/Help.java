package dev.ladle.cli;

import static java.util.stream.Collectors.joining;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Help texts, made from the option table. */
final class Help {
    private Help() {}

    static String overview() {
        return Commands.NAMES.stream()
                .map(name ->
                        "  %-19s%s".formatted(name, Commands.named(name).usage().summary()))
                .collect(joining(
                        "\n",
                        "Usage: " + Main.program() + " COMMAND [OPTIONS]\n\n",
                        "\n\n'" + Main.program() + " help COMMAND' lists a command's options."));
    }

    static String of(Command.Usage usage) {
        return new CommandLine(spec(usage))
                .setInterpolateVariables(false)
                .getUsageMessage(CommandLine.Help.Ansi.OFF)
                .stripTrailing();
    }

    static CommandSpec spec(Command.Usage usage) {
        CommandSpec spec = CommandSpec.create().name(usage.name());
        spec.usageMessage()
                .customSynopsis((Main.program() + " " + usage.name() + " [OPTIONS] " + usage.operands()).strip())
                .description(usage.summary())
                .sortOptions(false)
                .width(110)
                .longOptionsMaxWidth(32);
        int order = 0;
        for (OptionGroup group : Flags.groupsOf(usage)) {
            ArgGroupSpec.Builder section =
                    ArgGroupSpec.builder().validate(false).order(order++).heading("%n" + group.title() + ":%n");
            List<Option<?>> shown = group.options().stream()
                    .filter(option -> option.support() == Option.Support.IMPLEMENTED)
                    .toList();
            for (Option<?> option : shown) {
                section.addArg(OptionSpec.builder(
                                option.names().stream().map(Option::flag).toArray(String[]::new))
                        .type(option.isToggle() ? boolean.class : String.class)
                        .paramLabel(option.type().label())
                        .description(option.help().replace("%", "%%"))
                        .order(order++)
                        .build());
            }
            if (!shown.isEmpty()) {
                spec.addArgGroup(section.build());
            }
        }
        spec.parser().separator(" ");
        return spec;
    }
}
