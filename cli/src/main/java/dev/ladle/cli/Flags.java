package dev.ladle.cli;

import static java.util.Objects.requireNonNull;

import dev.ladle.core.LadleException;
import dev.ladle.core.Suggestions;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Setting;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import dev.ladle.core.run.LogLevel;
import dev.ladle.core.spec.HadoopSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * A parsed command line. It takes Sqoop's spellings: any flag with one dash or two, and {@code --flag=value}.
 *
 * @param rest the operands
 */
record Flags(Settings settings, List<String> rest) {
    static final Option<Boolean> VERBOSE = Option.toggle("verbose", "Show the SQL, and the stack trace of a failure.");
    static final Option<Boolean> HELP = Option.toggle("help", "Show this help.").alias("h");

    private static final Pattern MYSQLDUMP_TUNING = Pattern.compile(
            "--(default-character-set|set-gtid-purged|single-transaction|(skip-)?lock-tables|no-tablespaces|column-statistics|max[-_]allowed[-_]packet|quick|get-server-public-key)(=.*)?");
    private static final OptionGroup GENERAL = OptionGroup.of("General", VERBOSE, HELP);

    static List<OptionGroup> groupsOf(Command.Usage usage) {
        return Stream.concat(usage.groups().stream(), Stream.of(GENERAL)).toList();
    }

    /** The settings without those that concern only this process. */
    Settings toolSettings() {
        return settings.filter(setting -> !GENERAL.options().contains(setting.option()));
    }

    static Flags parse(Command.Usage usage, List<String> typed, Terminal terminal) {
        Map<String, Option<?>> byFlag = new LinkedHashMap<>();
        for (OptionGroup group : groupsOf(usage)) {
            for (Option<?> option : group.options()) {
                option.names().forEach(name -> List.of("-", "--").forEach(dashes -> byFlag.put(dashes + name, option)));
            }
        }
        List<String> args = typed.stream()
                .map(word -> {
                    String plain = Words.withPlainDashes(word);
                    return plain.equals("--") || byFlag.containsKey(plain.split("=", 2)[0]) ? plain : word;
                })
                .toList();

        // Sqoop's connector arguments follow a --. For a tool they are flags like any other.
        int separator = args.indexOf("--");
        boolean takesOperands = !usage.operands().isEmpty();
        List<String> own = separator >= 0 && takesOperands ? args.subList(0, separator) : withoutSeparators(args);
        ParseResult result = parse(byFlag, own);
        requireGenericFirst(result.matchedOptions().stream()
                .<Option<?>>map(matched -> requireNonNull(byFlag.get(matched.longestName())))
                .toList());

        List<Setting> settings = new ArrayList<>();
        for (OptionSpec matched : result.matchedOptionsSet()) {
            Option<?> option = requireNonNull(byFlag.get(matched.longestName()));
            if (matched.stringValues().stream().anyMatch(value -> byFlag.containsKey(value) && own.contains(value))) {
                throw needsValue(option); // What it took is the next flag, as when a shell variable is empty.
            }
            settings.add(setting(option, matched.stringValues(), terminal));
        }

        List<String> rest = new ArrayList<>(result.unmatched());
        if (!rest.isEmpty() && (!takesOperands || rest.get(0).matches("-\\D.*"))) {
            throw unknown(Words.withPlainDashes(rest.get(0)), own, usage, byFlag);
        }
        if (separator >= 0 && takesOperands) {
            rest.addAll(args.subList(separator + 1, args.size()));
        }
        Flags flags = new Flags(Settings.of(settings), rest);
        if (flags.settings.has(VERBOSE)) {
            terminal.beVerbose();
        }
        return flags;
    }

    /** What follows a -- and only tells mysqldump how to connect or lock has no bearing on the rows. */
    private static List<String> withoutSeparators(List<String> args) {
        int separator = args.indexOf("--");
        return IntStream.range(0, args.size())
                .filter(i -> separator < 0
                        || i < separator
                        || !(args.get(i).equals("--")
                                || MYSQLDUMP_TUNING.matcher(args.get(i)).matches()))
                .mapToObj(args::get)
                .toList();
    }

    private static ParseResult parse(Map<String, Option<?>> byFlag, List<String> args) {
        // Declaring an option to picocli takes a while, so only those are declared that some word could be.
        Set<Option<?>> mentioned = new LinkedHashSet<>();
        for (String word : args) {
            Stream.of(word.split("=", 2)[0], word.substring(0, Math.min(2, word.length())))
                    .map(byFlag::get)
                    .filter(Objects::nonNull)
                    .forEach(mentioned::add);
        }
        CommandSpec spec = CommandSpec.create();
        for (Option<?> option : mentioned) {
            spec.addOption(OptionSpec.builder(byFlag.keySet().stream()
                            .filter(flag -> option.equals(byFlag.get(flag)))
                            .toArray(String[]::new))
                    .type(option.isToggle() ? boolean[].class : String[].class)
                    .arity(option.isToggle() ? "0" : "1")
                    .build());
        }
        spec.interpolateVariables(false)
                .parser()
                .expandAtFiles(false)
                .allowOptionsAsOptionParameters(true)
                .unmatchedArgumentsAllowed(true);
        try {
            return new CommandLine(spec).parseArgs(args.toArray(String[]::new));
        } catch (MissingParameterException e) {
            throw needsValue(
                    requireNonNull(byFlag.get(((OptionSpec) e.getMissing().get(0)).longestName())));
        } catch (ParameterException e) {
            throw LadleException.invalid(String.valueOf(e.getMessage()), "");
        }
    }

    /** Sqoop refuses them anywhere else, and a script that relies on that should not start to run. */
    private static void requireGenericFirst(List<Option<?>> inOrder) {
        List<Option<?>> generic = HadoopSpec.options().options();
        inOrder.stream()
                .dropWhile(generic::contains)
                .filter(generic::contains)
                .findFirst()
                .ifPresent(late -> {
                    throw LadleException.invalid(
                            "-%s comes after the tool's own options.".formatted(late.name()),
                            "Move it to just after the tool's name.");
                });
    }

    private static Setting setting(Option<?> option, List<String> values, Terminal terminal) {
        if (option.isToggle()) {
            return Setting.of(option, "true");
        }
        if (option.type().trait() == ValueType.Trait.PAIRS) {
            return Setting.of(option, String.join("\n", values));
        }
        if (option.type().trait() == ValueType.Trait.REPEATED) {
            return Setting.of(option, String.join(",", values));
        }
        if (values.size() > 1) {
            terminal.log(LogLevel.WARN, option + " is given more than once. The first counts, as in Sqoop.");
        }
        // Sqoop drops double quotes that reach it around a value.
        return Setting.of(option, values.get(0).replaceFirst("^\"([^\"]*)\"$", "$1"));
    }

    private static LadleException needsValue(Option<?> option) {
        return LadleException.invalid(option + " needs a value.", option.help());
    }

    /** Never shows a value, which might be a password that lost its flag or holds a space. */
    private static LadleException unknown(
            String word, List<String> args, Command.Usage usage, Map<String, Option<?>> byFlag) {
        String help = "'ladle help %s' lists the options.".formatted(usage.name());
        if (word.matches("--?[a-zA-Z][\\w-]*(=.*)?")) {
            String flag = word.split("=", 2)[0];
            List<String> known =
                    byFlag.values().stream().map(Option::toString).distinct().toList();
            return LadleException.invalid(
                    "%s has no option %s.".formatted(usage.name(), flag), Suggestions.didYouMean(flag, known, help));
        }
        String place = args.subList(0, Math.max(0, args.lastIndexOf(word))).stream()
                .filter(byFlag::containsKey)
                .reduce((earlier, later) -> later)
                .orElse(usage.name());
        return LadleException.invalid(
                "There is a stray word after %s.".formatted(place),
                "Put quotes around a value that holds spaces. " + help);
    }
}
