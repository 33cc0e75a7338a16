package dev.ladle.core.option;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One option. Its flag, YAML key, help and reference entry all come from this declaration. */
public final class Option<T> {
    /** What Ladle does with one of Sqoop's flags. */
    public enum Support {
        IMPLEMENTED,
        NO_EFFECT,
        REFUSED
    }

    private record Details(
            Support support,
            List<String> aliases,
            @Nullable String defaultText,
            @Nullable String property,
            Set<String> choices) {}

    private final String name;
    private final ValueType<T> type;
    private final String help;
    private final Details details;

    private Option(String name, ValueType<T> type, String help, Details details) {
        this.name = name;
        this.type = type;
        this.help = help;
        this.details = details;
    }

    public static <T> Option<T> of(String name, ValueType<T> type, String help) {
        return of(name, type, help, Support.IMPLEMENTED);
    }

    /** For an option that is not implemented, the help is the reason. */
    public static <T> Option<T> of(String name, ValueType<T> type, String help, Support support) {
        return new Option<>(name, type, help, new Details(support, List.of(), null, null, Set.of()));
    }

    /** An option that takes no value on the command line, and true or false in YAML. */
    public static Option<Boolean> toggle(String name, String help) {
        return of(name, ValueType.TOGGLE, help);
    }

    public Option<T> alias(String... others) {
        return with(
                new Details(details.support, List.of(others), details.defaultText, details.property, details.choices));
    }

    public Option<T> byDefault(String text) {
        return with(new Details(details.support, details.aliases, text, details.property, details.choices));
    }

    /** Names the property under which {@code sqoop job --show} prints this option. */
    public Option<T> shownAs(String property) {
        return with(new Details(details.support, details.aliases, details.defaultText, property, details.choices));
    }

    /** Names the questions that this option answers. Two options that answer the same one are rivals. */
    public Option<T> decides(String... choices) {
        return with(
                new Details(details.support, details.aliases, details.defaultText, details.property, Set.of(choices)));
    }

    private Option<T> with(Details other) {
        return new Option<>(name, type, help, other);
    }

    /** The YAML key, which is the flag without its dashes. */
    public String name() {
        return name;
    }

    /** The name, then the aliases. */
    public List<String> names() {
        return Stream.concat(Stream.of(name), details.aliases.stream()).toList();
    }

    public ValueType<T> type() {
        return type;
    }

    public Support support() {
        return details.support;
    }

    public boolean isToggle() {
        return type.label().isEmpty();
    }

    /** Rivals cannot be given together, and either one overrides the other as a default. */
    public boolean isRivalOf(Option<?> other) {
        return !equals(other) && !Collections.disjoint(details.choices, other.details.choices);
    }

    public String help() {
        return help + defaultText().map(text -> " Default: " + text + ".").orElse("");
    }

    public Optional<String> defaultText() {
        return Optional.ofNullable(details.defaultText);
    }

    public String property() {
        return requireNonNullElse(details.property, name);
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
