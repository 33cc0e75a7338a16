package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.List;
import java.util.Optional;

/**
 * Which rows and columns to read.
 *
 * @param columns empty for all of them
 */
public record Selection(String table, Optional<String> schema, List<String> columns, Optional<String> where) {
    public static final Option<String> TABLE = Option.of("table", ValueType.text("NAME"), "The table or view to read.")
            .shownAs("db.table");
    public static final Option<String> SCHEMA =
            Option.of("schema", ValueType.text("NAME"), "The table's schema, if not the connection's own.");
    public static final Option<List<String>> COLUMNS = Option.of(
                    "columns", ValueType.names("A,B"), "The columns to read, in this order.")
            .shownAs("db.column.list");
    public static final Option<String> WHERE = Option.of(
                    "where", ValueType.text("SQL"), "A condition that rows must meet.")
            .shownAs("db.where.clause");

    static final OptionGroup OPTIONS = OptionGroup.of("What to read", TABLE, SCHEMA, COLUMNS, WHERE);

    static Selection from(Settings settings) {
        return new Selection(
                settings.require(TABLE),
                settings.find(SCHEMA),
                settings.find(COLUMNS).orElse(List.of()),
                settings.find(WHERE));
    }
}
