package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.List;

/** An import of every table, each as the same settings would import it alone. */
public record AllTablesSpec(Settings settings) {
    public static final Option<List<String>> EXCLUDE =
            Option.of("exclude-tables", ValueType.names("A,B"), "Tables to leave out.");

    static final OptionGroup OPTIONS = OptionGroup.of("What to read", Selection.SCHEMA, EXCLUDE);

    public static AllTablesSpec from(Settings settings) {
        return new AllTablesSpec(settings);
    }

    public List<String> excluded() {
        return settings.find(EXCLUDE).orElse(List.of());
    }

    public ImportSpec importOf(String table) {
        return ImportSpec.from(settings.with(Selection.TABLE, table));
    }
}
