package dev.ladle.core.option;

import java.util.List;

/** Options that belong together, under one heading of the help. */
public record OptionGroup(String title, List<Option<?>> options) {
    public static OptionGroup of(String title, Option<?>... options) {
        return new OptionGroup(title, List.of(options));
    }

    public OptionGroup without(Option<?>... unwanted) {
        return new OptionGroup(
                title,
                options.stream()
                        .filter(option -> !List.of(unwanted).contains(option))
                        .toList());
    }
}
