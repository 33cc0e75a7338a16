package dev.ladle.worker.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Compression;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.Settings;
import dev.ladle.core.spec.ConnectionSpec;
import dev.ladle.core.spec.FormatSpec;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.Selection;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Epochs;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.batch.UnwritableValue;
import dev.ladle.worker.storage.Location;
import dev.ladle.worker.storage.Locations;
import dev.ladle.worker.target.Dataset;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest {
    private static final List<Column> COLUMNS = List.of(
            column(ColumnType.BOOLEAN, 0, 0),
            column(ColumnType.INT, 0, 0),
            column(ColumnType.LONG, 0, 0),
            column(ColumnType.DECIMAL, 5, 2),
            column(ColumnType.DECIMAL, 18, 4),
            column(ColumnType.DECIMAL, 38, 10),
            column(ColumnType.FLOAT, 0, 0),
            column(ColumnType.DOUBLE, 0, 0),
            column(ColumnType.DATE, 0, 0),
            column(ColumnType.TIME, 0, 3),
            column(ColumnType.TIMESTAMP, 0, 3),
            column(ColumnType.INSTANT, 0, 3),
            column(ColumnType.STRING, 0, 0),
            column(ColumnType.BINARY, 0, 0),
            column(ColumnType.BINARY, 0, 0).withDatabaseType("BLOB"),
            column(ColumnType.STRING, 0, 0).withDatabaseType("CLOB"));

    private static Column column(ColumnType type, int precision, int scale) {
        return new Column("a " + type, type, "", precision, scale, true, "Asia/Kolkata");
    }

    @Property(seed = "1", tries = 120)
    void everyFormatGivesBackWhatItWasGiven(
            @ForAll FileFormat format, @ForAll Compression codec, @ForAll FormatSpec.Types types, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        Layout layout = layout(format, format.supported(codec).orElse(Compression.NONE), types, COLUMNS);
        List<List<String>> rows = Stream.generate(() -> COLUMNS.stream()
                        .map(column -> random.nextInt(5) == 0 ? null : value(column, random))
                        .toList())
                .limit(random.nextInt(4) == 0 ? 0 : random.nextInt(700))
                .toList();

        assertThat(roundTrip(layout, rows)).isEqualTo(rows);
    }

    /** Each in the one spelling that every reader gives back. */
    private static String value(Column column, Random random) {
        LocalDateTime clock = LocalDateTime.of(2 + random.nextInt(9990), 1, 1, 0, 0)
                .plusSeconds(random.nextInt(20_000_000))
                .plusNanos((1 + random.nextInt(999)) * 1_000_000L);
        return switch (column.type()) {
            case BOOLEAN -> Integer.toString(random.nextInt(2));
            case INT -> Integer.toString(random.nextInt() >> random.nextInt(32));
            case LONG ->
                Long.toString(random.nextInt(9) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64));
            case DECIMAL ->
                new BigDecimal(
                                new BigInteger(130, random)
                                        .shiftRight(random.nextInt(130))
                                        .mod(BigInteger.TEN.pow(column.precision())),
                                column.scale())
                        .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1))
                        .toPlainString();
            case FLOAT -> Float.toString(Float.intBitsToFloat(random.nextInt()));
            case DOUBLE -> Double.toString(Double.longBitsToDouble(random.nextLong()));
            case DATE -> clock.toLocalDate().toString();
            case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(clock);
            case TIMESTAMP, INSTANT -> Epochs.spell(clock, column.type());
            default ->
                random.nextInt(20) == 0
                        ? List.of("null", "externalLob(lf,_lob/x.lob,1,1)", "\uFEFF")
                                .get(random.nextInt(3))
                        : random.ints(random.nextInt(14), 0, 10)
                                .mapToObj(i -> Character.toString(
                                        "ab,\"\\\r\né桜🌱".codePoints().toArray()[i]))
                                .collect(joining());
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      DATE          | infinity
      DATE          | -infinity
      DATE          | 4713-01-01 BC
      DATE          | 5874897-12-31
      DATE          | 1582-10-10
      TIMESTAMP     | infinity
      TIMESTAMP     | -infinity
      TIMESTAMP     | 0001-02-29 12:00:00.000001 BC
      TIMESTAMP     | 1969-12-31 23:59:58.5
      TIMESTAMP     | 1969-12-31 23:59:59.000999
      INSTANT       | 12345-01-01 00:00:00+00
      TIME          | -838:59:59
      FLAG          | -128
      UNSIGNED_LONG | 18446744073709551615
      DECIMAL       | NaN
      """)
    void logicalTypesHoldTheExtremes(ColumnType type, String value) throws IOException {
        for (FileFormat format : List.of(FileFormat.AVRO, FileFormat.PARQUET, FileFormat.ORC)) {
            Layout layout = layout(format, Compression.NONE, FormatSpec.Types.LOGICAL, List.of(column(type, 0, 0)));

            assertThat(roundTrip(layout, List.of(List.of(value))))
                    .as("%s", format)
                    .containsExactly(List.of(value));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      PARQUET | LOGICAL | DATE          | 0000-00-00
      AVRO    | LOGICAL | TIMESTAMP     | 2030-00-09 00:00:00
      AVRO    | LOGICAL | DATE          | 2030-02-31
      ORC     | LOGICAL | DECIMAL       | NaN
      ORC     | LOGICAL | TIMESTAMP     | 1969-12-31 23:59:59.001
      PARQUET | LOGICAL | DECIMAL       | 1.234
      PARQUET | LOGICAL | TIMESTAMP     | 294276-01-01 00:00:00
      AVRO    | SQOOP   | FLAG          | 6
      AVRO    | SQOOP   | UNSIGNED_LONG | 9223372036854775808
      AVRO    | SQOOP   | MONEY         | 92233720368547758.07
      AVRO    | SQOOP   | TIMESTAMP     | 2020-01-01 00:00:00.0001
      AVRO    | SQOOP   | TIMESTAMP     | 1942-09-01 00:30:00
      PARQUET | SQOOP   | DATE          | 1582-10-10
      PARQUET | SQOOP   | DATE          | infinity
      PARQUET | SQOOP   | TIME          | 24:00:00
      """)
    void aValueThatWouldChangeIsRefused(FileFormat format, FormatSpec.Types types, ColumnType type, String value) {
        Layout layout = layout(format, Compression.NONE, types, List.of(column(type, 5, 2)));

        assertThatThrownBy(() -> roundTrip(layout, List.of(List.of(value)))).isInstanceOf(UnwritableValue.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"AVRO", "PARQUET", "ORC", "SEQUENCE"})
    void aFileThatIsCutShortIsNotTakenForAShortOne(FileFormat format, @TempDir Path directory) throws IOException {
        Layout layout =
                layout(format, Compression.NONE, FormatSpec.Types.LOGICAL, List.of(column(ColumnType.INT, 0, 0)));
        Location file = write(
                directory,
                layout,
                IntStream.range(0, 100).mapToObj(i -> List.of("" + i)).toList());
        try (FileChannel channel = FileChannel.open(Path.of(file.uri()), StandardOpenOption.WRITE)) {
            channel.truncate(channel.size() - 20);
        }

        assertThatThrownBy(() -> new Dataset.Member(file, 0, layout, OptionalLong.empty(), "").countRows())
                .hasMessageStartingWith("Cannot read");
    }

    @ParameterizedTest
    @CsvSource({
        "unit price, unitprice",
        "class, _class",
        "2nd, _2nd",
        "a-b, a_b",
        "_x, __x",
        "größe, gr_e",
        "null, _null",
        "?, __"
    })
    void namesFollowSqoopsRules(String column, String field) {
        assertThat(Names.avro(column)).isEqualTo(field);
    }

    private static Layout layout(FileFormat format, Compression codec, FormatSpec.Types types, List<Column> columns) {
        Option<Boolean> flag = List.of(
                        FormatSpec.AS_TEXT,
                        FormatSpec.AS_AVRO,
                        FormatSpec.AS_PARQUET,
                        FormatSpec.AS_ORC,
                        FormatSpec.AS_SEQUENCE)
                .get(List.of(FileFormat.values()).indexOf(format));
        return Layouts.of(
                ImportSpec.from(Settings.NONE
                        .with(ConnectionSpec.CONNECT, "jdbc:x")
                        .with(Selection.TABLE, "t")
                        .with(flag, "true")
                        .with(FormatSpec.CODEC, codec.name())
                        .with(FormatSpec.TYPES, types.name())),
                columns);
    }

    private static Location write(Path directory, Layout layout, List<List<String>> rows) throws IOException {
        Location file = Locations.local(directory.resolve("part"));
        try (RowWriter writer = LargeObjects.spilling(
                Formats.write(file, layout, false, 20_000),
                layout.columns(),
                16,
                Locations.local(directory),
                "large")) {
            for (int from = 0; from < rows.size(); from += 100) {
                Batch batch = new Batch(layout.slots().size());
                rows.subList(from, Math.min(rows.size(), from + 100)).forEach(row -> row.forEach(batch::addText));
                writer.write(batch);
            }
        }
        return file;
    }

    private static List<List<String>> roundTrip(Layout layout, List<List<String>> rows) throws IOException {
        Path directory = Files.createTempDirectory("formats");
        try {
            List<List<String>> read = new ArrayList<>();
            new Dataset.Member(write(directory, layout, rows), 0, layout, OptionalLong.empty(), "")
                    .read(batch -> read.addAll(IntStream.range(0, batch.rows())
                            .mapToObj(row -> IntStream.range(batch.cell(row, 0), batch.cell(row + 1, 0))
                                    .mapToObj(cell -> batch.isNull(cell) ? null : batch.text(cell))
                                    .toList())
                            .toList()));
            return read;
        } finally {
            Locations.local(directory).delete();
        }
    }
}
