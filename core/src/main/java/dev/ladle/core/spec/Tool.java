package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A command that a job can run, with the options that it takes. */
public enum Tool {
    IMPORT("Copy a table from a database into files.");

    private final String summary;

    Tool(String summary) {
        this.summary = summary;
    }

    public static Optional<Tool> named(String name) {
        return Stream.of(values()).filter(tool -> tool.toString().equals(name)).findFirst();
    }

    public static List<String> names() {
        return Stream.of(values()).map(Tool::toString).toList();
    }

    public String summary() {
        return summary;
    }

    public List<OptionGroup> groups() {
        return switch (this) {
            case IMPORT -> ImportSpec.OPTIONS;
        };
    }

    public List<Option<?>> options() {
        return groups().stream().flatMap(group -> group.options().stream()).toList();
    }

    /** Throws if the settings are incomplete, malformed or contradictory. Touches no file or database. */
    public void check(Settings settings) {
        switch (this) {
            case IMPORT -> ImportSpec.from(settings);
        }
    }

    @Override
    public String toString() {
        return ValueType.spell(this);
    }
}
