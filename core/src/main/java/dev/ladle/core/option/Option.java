package dev.ladle.core.option;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One option. Its flag, YAML key and help all come from this declaration. Options are equal only to themselves. */
public final class Option<T> {
    private final String name;
    private final ValueType<T> type;
    private final String help;
    private final List<String> aliases;
    private final @Nullable String defaultText;
    private final @Nullable String sqoopProperty;

    private Option(
            String name,
            ValueType<T> type,
            String help,
            List<String> aliases,
            @Nullable String defaultText,
            @Nullable String sqoopProperty) {
        this.name = name;
        this.type = type;
        this.help = help;
        this.aliases = aliases;
        this.defaultText = defaultText;
        this.sqoopProperty = sqoopProperty;
    }

    public static <T> Option<T> of(String name, ValueType<T> type, String help) {
        return new Option<>(name, type, help, List.of(), null, null);
    }

    /** An option that takes no value on the command line, and true or false in YAML. */
    public static Option<Boolean> toggle(String name, String help) {
        return of(name, ValueType.TOGGLE, help);
    }

    public Option<T> alias(String... others) {
        return new Option<>(name, type, help, List.of(others), defaultText, sqoopProperty);
    }

    public Option<T> byDefault(String text) {
        return new Option<>(name, type, help, aliases, text, sqoopProperty);
    }

    /** Names the property under which {@code sqoop job --show} prints this option. */
    public Option<T> shownAs(String property) {
        return new Option<>(name, type, help, aliases, defaultText, property);
    }

    /** The YAML key, which is the flag without its dashes. */
    public String name() {
        return name;
    }

    /** The name, then the aliases. */
    public List<String> names() {
        return Stream.concat(Stream.of(name), aliases.stream()).toList();
    }

    public ValueType<T> type() {
        return type;
    }

    public boolean isToggle() {
        return type.label().isEmpty();
    }

    public String help() {
        return defaultText == null ? help : help + " Default: " + defaultText + ".";
    }

    public Optional<String> defaultText() {
        return Optional.ofNullable(defaultText);
    }

    public String property() {
        return requireNonNullElse(sqoopProperty, name);
    }

    /** The flag for one of an option's names. */
    public static String flag(String name) {
        return (name.length() == 1 ? "-" : "--") + name;
    }

    /** The flag, as messages spell it. */
    @Override
    public String toString() {
        return flag(name);
    }
}
