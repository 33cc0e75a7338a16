package dev.ladle.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      jdbc:mysql://db/shop?user=etl&password=s3;c,r)t&ssl=true | jdbc:mysql://db/shop?user=etl&password=********&ssl=true
      jdbc:postgresql://db/shop?sslpassword=s3 cret             | jdbc:postgresql://db/shop?sslpassword=********
      jdbc:mysql://etl:s3@cret@db:3306/shop                     | jdbc:mysql://etl:********@db:3306/shop
      jdbc:mysql://(host=db,password=s3cret)/shop               | jdbc:mysql://(host=db,password=********)/shop
      jdbc:sqlserver://db;Password={s3;cr}}et};database=shop    | jdbc:sqlserver://db;Password=********;database=shop
      jdbc:h2:shop;USER=sa;PASSWORD=s3&cret                     | jdbc:h2:shop;USER=sa;PASSWORD=********
      jdbc:db2://db:50000/shop:password=s3cret;                 | jdbc:db2://db:50000/shop:password=********;
      jdbc:oracle:thin:etl/s3cret@db:1521:shop                  | jdbc:oracle:thin:etl/********@db:1521:shop
      fs.s3a.secret.key=s3cret                                  | fs.s3a.secret.key=********
      jdbc:mysql://db:3306/shop?user=etl@example.com            | jdbc:mysql://db:3306/shop?user=etl@example.com
      """)
    void hidesPasswordsAndNothingElse(String text, String shown) {
        assertThat(Redaction.apply(text)).isEqualTo(shown);
    }

    @Test
    void stackTracesHideThePasswordsOfTheirCauses() {
        LadleException failure =
                LadleException.failed("No driver.", "", new SQLException("jdbc:x://db?password=s3cret"));

        assertThat(failure.redactedStackTrace()).contains("jdbc:x://db").doesNotContain("s3cret");
    }
}
