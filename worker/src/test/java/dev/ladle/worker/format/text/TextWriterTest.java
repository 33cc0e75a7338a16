package dev.ladle.worker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Quoting;
import dev.ladle.core.data.TextLayout;
import dev.ladle.core.option.Setting;
import dev.ladle.core.option.Settings;
import dev.ladle.core.spec.ConnectionSpec;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.Selection;
import dev.ladle.core.spec.TextSpec;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.UnwritableValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextWriterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      BOOLEAN   | 1                             | true
      FLAG      | -4                            | -4
      FLOAT     | 16777215                      | 1.6777215E7
      DOUBLE    | -Infinity                     | -Infinity
      DOUBLE    | 1e-04                         | 1.0E-4
      MONEY     | 12.50                         | 12.5
      MONEY     | 92233720368547758.07          | 92233720368547758.07
      TIME      | 10:00:00.000                  | 10:00:00
      TIME      | -838:59:50.250                | -838:59:50.250
      TIMESTAMP | 2024-02-29 12:34:50           | 2024-02-29 12:34:50.0
      TIMESTAMP | 2024-02-29 12:34:56.120000    | 2024-02-29 12:34:56.12
      TIMESTAMP | 0000-00-00 00:00:00           | 0000-00-00 00:00:00
      TIMESTAMP | 0044-03-15 12:00:00 BC        | 0044-03-15 12:00:00 BC
      INSTANT   | 2023-07-01 01:30:00.5-04      | 2023-07-01 01:30:00.5
      INSTANT   | 2023-11-05 01:30:00-04        | 2023-11-05 01:30:00-04
      INSTANT   | 2023-07-01 01:30:00+05:30     | 2023-07-01 01:30:00+05:30
      INSTANT   | infinity                      | infinity
      BINARY    | A,                            | 41 2c
      BINARY    | ``                            | ""
      STRING    | a, b                          | "a, b"
      STRING    | "big" pot                     | \"""big"" pot"
      STRING    | a 5" pot                      | a 5" pot
      STRING    | null                          | "null"
      """)
    void spellsAsSqoopDoesUnlessThatLosesSomething(ColumnType type, String value, String field) throws IOException {
        assertThat(write(spec(), type, List.of(List.of(value)))).isEqualTo(field + "\n");
    }

    @Test
    void aDelimiterInsideADateIsEscapedToo() throws IOException {
        TextSpec spec = spec(Setting.of(TextSpec.FIELDS, "-"), Setting.of(TextSpec.ESCAPED, "\\\\"));

        assertThat(write(spec, ColumnType.DATE, List.of(List.of("2024-02-29")))).isEqualTo("2024\\-02\\-29\n");
    }

    @Test
    void ambiguousTextIsWrittenOnlyOnRequest() throws IOException {
        List<List<String>> rows = List.of(List.of("either|or", "null"));
        Setting bars = Setting.of(TextSpec.FIELDS, "|");

        assertThatThrownBy(() -> write(spec(bars), ColumnType.STRING, rows)).isInstanceOf(UnwritableValue.class);
        assertThat(write(spec(bars, Setting.of(TextSpec.ALLOW_AMBIGUOUS, "true")), ColumnType.STRING, rows))
                .isEqualTo("either|or|null\n");
    }

    @Property(seed = "1", tries = 2000)
    void whatIsWrittenReadsBack(@ForAll("specs") TextSpec spec, @ForAll("tables") List<List<String>> rows)
            throws IOException {
        try {
            assertThat(read(write(spec, ColumnType.STRING, rows), spec.layout()))
                    .isEqualTo(rows);
        } catch (UnwritableValue refused) {
            TextLayout layout = spec.layout();
            boolean holdsEverything = layout.quoting() == Quoting.RFC_4180
                    || (layout.quoting() == Quoting.AS_NEEDED
                            && !layout.escape().isEmpty());
            assertThat(holdsEverything).as("refused by %s", layout).isFalse();
        }
    }

    @Provide
    Arbitrary<TextSpec> specs() {
        return Combinators.combine(
                        Arbitraries.of(",", "|", "þ")
                                .map(text -> Setting.of(TextSpec.FIELDS, text))
                                .optional(0.5),
                        Arbitraries.of(
                                        Setting.of(TextSpec.ENCLOSED, "\""),
                                        Setting.of(TextSpec.OPTIONALLY_ENCLOSED, "\""))
                                .optional(0.5),
                        Arbitraries.of(Setting.of(TextSpec.ESCAPED, "\\\\")).optional(0.5),
                        Arbitraries.of(Setting.of(TextSpec.NULL_STRING, "\\\\N"))
                                .optional(0.5))
                .as((field, quote, escape, marker) -> spec(Stream.of(field, quote, escape, marker)
                        .flatMap(Optional::stream)
                        .toArray(Setting[]::new)));
    }

    @Provide
    Arbitrary<List<List<String>>> tables() {
        return Arbitraries.oneOf(
                        Arbitraries.strings().withChars("aaaN,|þÿ\"\\\r\n").ofMaxLength(4),
                        Arbitraries.of("null", "\\N", "plain"))
                .injectNull(0.2)
                .list()
                .ofSize(3)
                .list()
                .ofMinSize(1)
                .ofMaxSize(2);
    }

    private static TextSpec spec(Setting... settings) {
        return ImportSpec.from(Settings.of(List.of(settings))
                        .over(Settings.of(List.of(
                                Setting.of(ConnectionSpec.CONNECT, "jdbc:x"), Setting.of(Selection.TABLE, "t")))))
                .text();
    }

    private static String write(TextSpec spec, ColumnType type, List<List<String>> rows) throws IOException {
        int width = rows.get(0).size();
        Batch batch = new Batch(width);
        rows.forEach(row -> row.forEach(batch::addText));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (TextWriter writer = new TextWriter(
                file,
                Collections.nCopies(width, new Column("c", type, "", 0, 0, true, "America/New_York")),
                spec.layout(),
                spec.allowAmbiguous())) {
            writer.write(batch);
        }
        return file.toString(UTF_8);
    }

    /** A plain reader that shares nothing with the writer. Like Hadoop's, it also ends a line at a bare CR. */
    private static List<List<String>> read(String text, TextLayout layout) {
        List<List<String>> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        for (int at = 0; at < text.length(); at++) {
            boolean quoted = !layout.quote().isEmpty() && text.startsWith(layout.quote(), at);
            StringBuilder value = new StringBuilder();
            at += quoted ? 1 : 0;
            for (; ; at++) {
                String next = text.substring(at, at + 1);
                if (next.equals(layout.escape())
                        || (quoted && layout.quoting() == Quoting.RFC_4180 && text.startsWith("\"\"", at))) {
                    value.append(text.charAt(++at));
                } else if (quoted ? next.equals(layout.quote()) : (layout.field() + "\r\n").contains(next)) {
                    break;
                } else {
                    value.append(next);
                }
            }
            at += quoted ? 1 : 0;
            boolean isNull =
                    value.toString().equals(layout.nullString()) && (!quoted || layout.quoting() == Quoting.ALWAYS);
            row.add(isNull ? null : value.toString());
            if (!text.startsWith(layout.field(), at)) {
                rows.add(row);
                row = new ArrayList<>();
            }
        }
        return rows;
    }
}
