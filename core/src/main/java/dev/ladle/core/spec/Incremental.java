package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.time.Duration;
import java.util.Optional;

/** An import of only those rows that earlier runs have not delivered. */
public record Incremental(Mode mode, String checkColumn, Optional<String> lastValue, Duration lateWindow) {
    public enum Mode {
        APPEND
    }

    public static final Option<Mode> MODE = Option.of(
                    "incremental", ValueType.choice(Mode.class), "Add only the new rows to the target.")
            .shownAs("incremental.mode")
            .decides("old rows");
    public static final Option<String> CHECK_COLUMN = Option.of(
                    "check-column",
                    ValueType.text("COLUMN"),
                    "The number, date or timestamp column that grows with each new row.")
            .shownAs("incremental.col");
    public static final Option<String> LAST_VALUE = Option.of(
                    "last-value",
                    ValueType.text("VALUE"),
                    "Read only rows above this value. A saved job starts here and then keeps its own.")
            .shownAs("incremental.last.value");
    public static final Option<Duration> LATE_WINDOW = Option.of(
                    "late-window",
                    ValueType.DURATION,
                    "How long a saved job keeps looking for rows that commit after later ones.")
            .byDefault("1h");

    static final OptionGroup OPTIONS =
            OptionGroup.of("Incremental imports", MODE, CHECK_COLUMN, LAST_VALUE, LATE_WINDOW);

    static Optional<Incremental> from(Settings settings) {
        settings.needs(MODE, CHECK_COLUMN);
        settings.needs(CHECK_COLUMN, MODE);
        settings.needs(LAST_VALUE, MODE);
        return settings.find(MODE)
                .map(mode -> new Incremental(
                        mode,
                        settings.require(CHECK_COLUMN),
                        settings.find(LAST_VALUE),
                        settings.require(LATE_WINDOW)));
    }
}
