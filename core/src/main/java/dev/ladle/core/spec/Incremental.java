package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An import of only those rows that earlier runs have not delivered.
 *
 * @param mergeKey the columns by which a new row replaces an old one; empty to add rows
 */
public record Incremental(
        Mode mode,
        String checkColumn,
        Optional<String> lastValue,
        Duration lateWindow,
        List<String> mergeKey,
        boolean detectDeletes) {
    public enum Mode {
        APPEND,
        LASTMODIFIED
    }

    public static final Option<Mode> MODE = Option.of(
                    "incremental",
                    ValueType.choice(Mode.class),
                    "Read only the rows that are new, or also those that have changed.")
            .shownAs("incremental.mode")
            .decides("old rows");
    public static final Option<String> CHECK_COLUMN = Option.of(
                    "check-column",
                    ValueType.text("COLUMN"),
                    "The number, date or timestamp column that is highest in the latest rows.")
            .shownAs("incremental.col");
    public static final Option<String> LAST_VALUE = Option.of(
                    "last-value",
                    ValueType.text("VALUE"),
                    "Read only rows above this value; for lastmodified, from it on. A saved job starts here and then keeps its own.")
            .shownAs("incremental.last.value");
    public static final Option<Duration> LATE_WINDOW = Option.of(
                    "late-window",
                    ValueType.DURATION,
                    "How long a saved job keeps looking for rows that commit after later ones.")
            .byDefault("1h");
    public static final Option<List<String>> MERGE_KEY = Option.of(
                    "merge-key", ValueType.names("A,B"), "The columns by which a new row replaces an old one.")
            .shownAs("merge.key.col");
    public static final Option<Boolean> DETECT_DELETES = Option.toggle(
            "detect-deletes", "Also remove the rows whose merge key is gone from the source. This reads every key.");

    static final OptionGroup OPTIONS = OptionGroup.of(
            "Incremental imports", MODE, CHECK_COLUMN, LAST_VALUE, LATE_WINDOW, MERGE_KEY, DETECT_DELETES);

    static Optional<Incremental> from(Settings settings) {
        settings.needs(MODE, CHECK_COLUMN);
        Stream.<Option<?>>of(CHECK_COLUMN, LAST_VALUE, MERGE_KEY).forEach(option -> settings.needs(option, MODE));
        settings.needs(DETECT_DELETES, MERGE_KEY);
        return settings.find(MODE)
                .map(mode -> new Incremental(
                        mode,
                        settings.require(CHECK_COLUMN),
                        settings.find(LAST_VALUE),
                        settings.require(LATE_WINDOW),
                        settings.find(MERGE_KEY).orElse(List.of()),
                        settings.has(DETECT_DELETES)));
    }
}
