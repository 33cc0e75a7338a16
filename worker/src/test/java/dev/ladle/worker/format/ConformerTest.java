package dev.ladle.worker.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.UnwritableValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      INT       | +7                           | 7
      INT       | 7.00                         | 7
      DECIMAL   | 2E+1                         | 20
      DECIMAL   | 1.500                        | 1.50
      FLOAT     | 0.1                          | 0.10000000149011612
      DOUBLE    | -0                           | -0.0
      BOOLEAN   | YES                          | 1
      FLAG      | off                          | 0
      DATE      | 2023-9-1                     | 2023-09-01
      DATE      | 2023-09-01 00:00:00.0        | 2023-09-01
      DATE      | 0000-00-00                   | 0000-00-00
      TIME      | 1:2:3.50                     | 01:02:03.5
      TIMESTAMP | 2023-09-01T08:30             | 2023-09-01 08:30:00
      TIMESTAMP | 2023-09-01 08:30:00+00       | 2023-09-01 14:00:00
      INSTANT   | 2023-09-01 08:30:00          | 2023-09-01 08:30:00+05:30
      """)
    void takesTheSpellingsThatPeopleAndSqoopUse(ColumnType type, String text, String value) {
        assertThat(conform(type, text, false)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      INT       | many
      INT       | 1.5
      INT       | 1e999999999
      DECIMAL   | 1,5
      DECIMAL   | 1.005
      DOUBLE    | 1d
      FLOAT     | 1e39
      BOOLEAN   | perhaps
      DATE      | 01/02/2024
      DATE      | 2023-02-29
      DATE      | 2023-19-01
      DATE      | 2023-09-01 08:30:00
      TIME      | 10:00:00.005
      TIMESTAMP | 2023-09-01 24:00:00
      TIMESTAMP | 2023-09-01 08:30:00.005
      """)
    void refusesWhatIsMalformedOrWouldChange(ColumnType type, String text) {
        assertThatThrownBy(() -> conform(type, text, false)).isInstanceOf(UnwritableValue.class);
    }

    @Test
    void roundsOnRequest() {
        assertThat(conform(ColumnType.DECIMAL, "1.005", true)).isEqualTo("1.01");
        assertThat(conform(ColumnType.TIMESTAMP, "2023-12-31 23:59:59.995", true))
                .isEqualTo("2024-01-01 00:00:00");
    }

    private static String conform(ColumnType type, String text, boolean round) {
        Batch in = new Batch(1);
        Batch out = new Batch(1);
        in.addText(text);
        new Conformer(
                        new Column("c", ColumnType.STRING, "", 0, 0, true, "Asia/Kolkata"),
                        new Column("c", type, "", 9, 2, true, "UTC"),
                        round)
                .copy(in, 0, out);
        return out.text(0);
    }
}
