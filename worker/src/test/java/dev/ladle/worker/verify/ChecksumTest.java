package dev.ladle.worker.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Compression;
import dev.ladle.core.data.Encoding;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.format.Layouts;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChecksumTest {
    private static final Layout LAYOUT = Layouts.found(
            FileFormat.AVRO,
            Compression.NONE,
            List.of(
                    Layouts.found("price", ColumnType.DECIMAL, Encoding.STRING, ZoneOffset.UTC),
                    Layouts.found("at", ColumnType.INSTANT, Encoding.STRING, ZoneOffset.UTC)));
    private static final String NOON = "2020-01-01 12:00:00";

    @Test
    void orderAndSpellingDoNotMatter() {
        assertThat(of("1.50", NOON, "NaN", null).differenceFrom(of("NaN", null, "1.5", "2020-01-01 13:00:00.0+01")))
                .isEmpty();
    }

    @Test
    void aChangedValueNamesItsColumn() {
        assertThat(of("1", NOON).differenceFrom(of("1", NOON + ".000001"))).contains("in column at");
        assertThat(of("1", NOON, "3", NOON).differenceFrom(of("2", NOON, "2", NOON)))
                .contains("in column price");
    }

    @Test
    void valuesThatSwapRowsAreNoticed() {
        assertThat(of("1", NOON, "2", null).differenceFrom(of("2", NOON, "1", null)))
                .isPresent();
    }

    private static Checksum of(String... values) {
        Batch batch = new Batch(2);
        Stream.of(values).forEach(batch::addText);
        Checksum checksum = new Checksum(LAYOUT);
        checksum.add(batch);
        return checksum;
    }
}
