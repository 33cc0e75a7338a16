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
public record Selection(Source source, List<String> columns, Optional<String> where, Optional<String> boundaryQuery) {
    public sealed interface Source {}

    public record Table(Optional<String> schema, String name) implements Source {}

    public record Query(String sql) implements Source {}

    public static final Option<String> TABLE = Option.of("table", ValueType.text("NAME"), "The table or view.")
            .shownAs("db.table")
            .decides("source");
    public static final Option<String> SCHEMA =
            Option.of("schema", ValueType.text("NAME"), "The schema of the tables, if not the connection's own.");
    public static final Option<String> QUERY = Option.of(
                    "query",
                    ValueType.text("SQL"),
                    "The statement to run. An import's may hold $CONDITIONS, and need not.")
            .alias("e")
            .shownAs("db.query")
            .decides("source", "filter");
    public static final Option<List<String>> COLUMNS = Option.of(
                    "columns", ValueType.names("A,B"), "The columns to read or fill, in this order.")
            .shownAs("db.column.list");
    public static final Option<String> WHERE = Option.of(
                    "where", ValueType.text("SQL"), "A condition that the table's rows must meet.")
            .shownAs("db.where.clause")
            .decides("filter");
    public static final Option<String> BOUNDARY_QUERY = Option.of(
                    "boundary-query",
                    ValueType.text("SQL"),
                    "A SELECT of two values. Only rows whose split column lies between them are read.")
            .shownAs("db.query.boundary");

    static final OptionGroup OPTIONS =
            OptionGroup.of("What to read", TABLE, SCHEMA, QUERY, COLUMNS, WHERE, BOUNDARY_QUERY);

    static Selection from(Settings settings) {

        Source source = settings.find(QUERY)
                .<Source>map(Query::new)
                .or(() -> settings.find(TABLE).map(name -> new Table(settings.find(SCHEMA), name)))
                .orElseThrow(() -> settings.problem(TABLE, "There is nothing to read.", "Give --table or --query."));
        return new Selection(
                source, settings.find(COLUMNS).orElse(List.of()), settings.find(WHERE), settings.find(BOUNDARY_QUERY));
    }
}
