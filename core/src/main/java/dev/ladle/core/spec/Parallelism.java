package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.Optional;

/** How the reading is divided. */
public record Parallelism(int mappers, Optional<String> splitBy, Consistency consistency, Optional<Integer> fetchSize) {
    /** Whether all splits must see the database as of one instant. */
    public enum Consistency {
        SNAPSHOT,
        PER_SPLIT
    }

    public static final Option<Integer> MAPPERS = Option.of(
                    "num-mappers",
                    ValueType.number(1, 1000),
                    "How many splits run at once, and so how many files are written.")
            .alias("m")
            .byDefault("4")
            .shownAs("mapreduce.num.mappers");
    public static final Option<String> SPLIT_BY = Option.of(
                    "split-by",
                    ValueType.text("COLUMN"),
                    "The column whose ranges make the splits. Default: the primary key.")
            .shownAs("db.split.column");
    public static final Option<Consistency> CONSISTENCY = Option.of(
                    "consistency",
                    ValueType.choice(Consistency.class),
                    "Whether all splits read one snapshot, or each its own.")
            .byDefault("snapshot");
    public static final Option<Integer> FETCH_SIZE = Option.of(
                    "fetch-size",
                    ValueType.number(Integer.MIN_VALUE, Integer.MAX_VALUE),
                    "Rows per round trip. MySQL and PostgreSQL stream, and do not need it.")
            .shownAs("import.fetch.size");

    static final OptionGroup OPTIONS = OptionGroup.of("Splits", MAPPERS, SPLIT_BY, CONSISTENCY, FETCH_SIZE);

    static Parallelism from(Settings settings) {
        return new Parallelism(
                settings.require(MAPPERS),
                settings.find(SPLIT_BY),
                settings.require(CONSISTENCY),
                settings.find(FETCH_SIZE).filter(rows -> rows > 0));
    }
}
