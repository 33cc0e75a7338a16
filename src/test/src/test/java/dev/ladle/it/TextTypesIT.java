package dev.ladle.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TextTypesIT {
    @AutoClose
    final Sandbox sandbox = new Sandbox();

    /** Each line is a type, a value and the field that it must become. */
    private static final String MYSQL = """
      TINYINT(1)               | 6                           | 6
      BOOLEAN                  | TRUE                        | true
      TINYINT UNSIGNED         | 250                         | 250
      INT UNSIGNED             | 4100000000                  | 4100000000
      INT(6) ZEROFILL          | 42                          | 42
      BIGINT UNSIGNED          | 18446744073709551615        | 18446744073709551615
      BIT(1)                   | 0                           | false
      BIT(64)                  | X'ffffffffffffffa5'         | 18446744073709551525
      DECIMAL(65, 30)          | -0.5                        | -0.500000000000000000000000000000
      DECIMAL(6, 2) ZEROFILL   | 1.5                         | 1.50
      FLOAT                    | 16777215                    | 1.6777215E7
      FLOAT(7, 2)              | 12345.67                    | 12345.67
      DOUBLE                   | 0.30000000000000004         | 0.30000000000000004
      YEAR                     | 0                           | 0
      DATE                     | '2030-00-09'                | 2030-00-09
      DATETIME                 | '0000-00-00'                | 0000-00-00 00:00:00
      DATETIME(6)              | '2023-03-12 02:30:00.00001' | 2023-03-12 02:30:00.00001
      TIMESTAMP NULL           | '2022-07-01 10:00:00'       | 2022-07-01 10:00:00.0
      TIME(3)                  | '-838:59:58.5'              | -838:59:58.500
      CHAR(4) CHARSET latin1   | 'café'                      | café
      TEXT                     | 'a,🌱'                      | "a,🌱"
      VARCHAR(9) BINARY        | 'null'                      | "null"
      SET('red', 'blue')       | 'red,blue'                  | "red,blue"
      JSON                     | '["é"]'                     | ["é"]
      VARBINARY(4)             | X'00ff0a'                   | 00 ff 0a
      BLOB                     | ''                          | ""
      POINT                    | POINT(0, 0)                 | 00 00 00 00 01 01 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
      """;

    private static final String POSTGRES = """
      BOOLEAN        | FALSE                           | false
      BIT(3)         | B'101'                          | 101
      NUMERIC        | 'NaN'                           | NaN
      NUMERIC(5, -2) | 12345                           | 12300
      MONEY          | 92233720368547758.07            | 92233720368547758.07
      REAL           | 1.2345678                       | 1.2345678
      FLOAT8         | '-Infinity'                     | -Infinity
      FLOAT8         | '-0'                            | -0.0
      DATE           | '0044-03-15 BC'                 | 0044-03-15 BC
      TIMESTAMP      | 'infinity'                      | infinity
      TIMESTAMP      | '12345-01-01'                   | 12345-01-01 00:00:00
      TIMESTAMPTZ    | '2022-07-01 10:00+00'           | 2022-07-01 06:00:00.0
      TIMESTAMPTZ    | '2023-11-05 06:30+00'           | 2023-11-05 01:30:00-05
      TIME           | '24:00'                         | 24:00:00
      TIMETZ         | '10:00+05:30'                   | 10:00:00+05:30
      INTERVAL       | '-1 year 2 days'                | -1 years +2 days
      TEXT           | E'\\\\N\\t\\b'                  | \\N\t\b
      CHAR(3)        | ' '                             | \s\s\s
      INT[]          | '{1,NULL}'                      | "{1,NULL}"
      JSONB          | '"a"'                           | \"""a\"""
      BYTEA          | '\\x000a095c'                   | 00 0a 09 5c
      """;

    private static final String H2 = """
      BOOLEAN                  | TRUE                               | true
      NUMERIC(30, 10)          | 1E-10                              | 0.0000000001
      DECFLOAT                 | 'NaN'                              | NaN
      REAL                     | 1.2345678                          | 1.2345678
      FLOAT(10)                | 0.1                                | 0.1
      DATE                     | '1582-10-10'                       | 1582-10-10
      TIME(9)                  | '10:00:00.000000001'               | 10:00:00.000000001
      TIME WITH TIME ZONE      | '10:00:00+05:30'                   | 10:00:00+05:30
      TIMESTAMP(9)             | '2023-03-12 02:30:00.000000001'    | 2023-03-12 02:30:00.000000001
      TIMESTAMP WITH TIME ZONE | '2022-07-01 10:00:00+02'           | 2022-07-01 10:00:00+02:00
      INTERVAL DAY             | INTERVAL '3' DAY                   | INTERVAL '3' DAY
      UUID                     | '00000000-0000-4000-8000-000000000001' | 00000000-0000-4000-8000-000000000001
      ENUM('sun', 'shade')     | 'shade'                            | shade
      JSON                     | JSON '[1]'                         | [1]
      GEOMETRY                 | 'SRID=4326;POINT (1 2)'            | SRID=4326;POINT (1 2)
      VARCHAR ARRAY            | ARRAY['a, b', 'null', NULL]        | "[""a, b"",""null"",null]"
      CLOB                     | 'é'                                | é
      BLOB                     | X'00ff'                            | 00 ff
      """;

    @ParameterizedTest
    @EnumSource
    void everyTypeIsExact(Engine engine) {
        List<String[]> cases = (engine.isMySql() ? MYSQL : engine == Engine.POSTGRES ? POSTGRES : H2)
                .lines()
                .map(line -> line.split(" +\\| "))
                .toList();
        TestDatabase database = sandbox.database(engine)
                .execute("%s CREATE TABLE t (%s); INSERT INTO t VALUES (%s), (%s)"
                        .formatted(
                                engine.isMySql() ? "SET sql_mode = '';" : "",
                                IntStream.range(0, cases.size())
                                        .mapToObj(i -> "c" + i + " " + cases.get(i)[0])
                                        .collect(joining(", ")),
                                cases.stream().map(row -> row[1]).collect(joining(", ")),
                                cases.stream().map(row -> "NULL").collect(joining(", "))));
        sandbox.setVariable("TZ", "America/New_York");

        sandbox.ladle("import", database, "--table t -m 1 --validate-content").exits(0);
        // Only a zero date has no place in a logical type.
        String asStrings = engine.isMySql() ? "--map-column-java c14=String,c15=String" : "";
        for (String format : List.of("avrodatafile", "parquetfile", "orcfile")) {
            sandbox.ladle(
                            "import",
                            database,
                            "--table t --validate-content --target-dir",
                            format,
                            ("--as-" + format + " " + asStrings).strip())
                    .exits(0);
        }
        sandbox.ladle(
                        "import",
                        database,
                        "--target-dir q -m 1 --query",
                        List.of("SELECT * FROM t a, t b WHERE a.c0 IS NOT NULL AND b.c0 IS NULL"))
                .exits(0);

        database.execute(
                engine.isMySql()
                        ? "SET sql_mode = ''; CREATE TABLE twin LIKE t"
                        : "CREATE TABLE twin AS SELECT * FROM t WHERE 1 = 0");
        if (engine == Engine.H2) {
            assertThat(sandbox.ladle("export", database, "--table twin --export-dir t")
                            .exits(1)
                            .stderr())
                    .contains("C15 is an H2 array");
            database.execute("ALTER TABLE twin ALTER COLUMN c15 SET DATA TYPE JSON");
        }
        for (String directory : List.of("t", "parquetfile")) {
            sandbox.ladle("export", database.execute("DELETE FROM twin"), "--table twin --export-dir", directory)
                    .exits(0);
            sandbox.ladle("import", database, "--table twin -m 1 --delete-target-dir")
                    .exits(0);
            // Parquet keeps an instant, but not the offset that H2 stores with it.
            assertThat(sandbox.lines("twin"))
                    .as(directory)
                    .map(line -> line.replace("08:00:00+00:00", "10:00:00+02:00"))
                    .containsExactlyInAnyOrderElementsOf(sandbox.lines("t"));
        }

        String values = cases.stream().map(row -> row[2]).collect(joining(","));
        String nulls = String.join(",", Collections.nCopies(cases.size(), "null"));
        assertThat(sandbox.lines("t")).containsExactly(values, nulls);
        assertThat(sandbox.lines("q")).containsExactly(values + "," + nulls);
    }

    /** Holds the packet and COPY readers to the driver's own result set, around every length at which the wire changes. */
    @ParameterizedTest
    @CsvSource({
        "MYSQL, ''",
        "MYSQL, ?useCompression=true&sslMode=DISABLED&allowPublicKeyRetrieval=true&characterEncoding=latin1",
        "MARIADB, ''",
        "POSTGRES, ''"
    })
    void theFastReadersAgreeWithTheDriver(Engine engine, String parameters) throws SQLException {
        TestDatabase database = sandbox.database(engine)
                .execute("CREATE TABLE t (a %s, id INT PRIMARY KEY, b TEXT)"
                        .formatted(engine.isMySql() ? "LONGTEXT" : "TEXT"));
        Random random = new Random(1);
        int[] letters = "ab\\N\t\b\f\13\1'éÿ桜🌱".codePoints().toArray();
        try (Connection connection = database.connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
            int[] lengths = IntStream.concat(
                            IntStream.of(0, 250, 251, 65_535, 65_536, (1 << 24) - 8, 1 << 24), random.ints(300, 0, 20))
                    .toArray();
            for (int id = 0; id < lengths.length; id++) {
                insert.setString(1, id % 9 == 8 ? null : "x".repeat(lengths[id]));
                insert.setInt(2, id);
                insert.setString(
                        3,
                        id % 7 == 6
                                ? null
                                : random.ints(random.nextInt(9), 0, letters.length)
                                        .mapToObj(i -> Character.toString(letters[i]))
                                        .collect(joining()));
                insert.execute();
            }
        }

        sandbox.ladle("import --connect", database.url() + parameters, database, "--table t")
                .exits(0);

        sandbox.assertHolds("t", database.rows("SELECT * FROM t"));
    }

    @Test
    void aServerZoneWithSummerTimeKeepsBothAutumnHoursApart() {
        // A zone's rules are rows in these tables: +01:00, and +02:00 from March to October 2023.
        TestDatabase database = sandbox.database(Engine.MYSQL).execute("""
        REPLACE INTO mysql.time_zone VALUES (9001, 'N');
        REPLACE INTO mysql.time_zone_name VALUES ('Test/Summer', 9001);
        REPLACE INTO mysql.time_zone_transition_type VALUES (9001, 0, 3600, 0, 'W'), (9001, 1, 7200, 1, 'S');
        REPLACE INTO mysql.time_zone_transition VALUES (9001, 1679792400, 1), (9001, 1698541200, 0);
        CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP(1) NULL);
        INSERT INTO t VALUES (1, '2023-01-10 10:00:00.5'), (2, '2023-10-29 00:50:00'), (3, '2023-10-29 01:10:00')""");
        List<String> connect = List.of(
                "--connect", database.url() + "?connectionTimeZone=UTC&sessionVariables=time_zone='Test/Summer'");

        sandbox.ladle("import", connect, database, "--table t").exits(0);
        sandbox.ladle(
                        "import",
                        connect,
                        database,
                        "--table t --target-dir later --incremental append --check-column at --last-value 2023-10-29T02:50:00+02:00")
                .exits(0);

        List<String> instants = sandbox.lines("t").stream()
                .map(line -> line.replace(":00.0", ":00").replaceFirst("(\\+0.):00(:00)?$", "$1"))
                .toList();
        assertThat(instants).hasSize(3).contains("1,2023-01-10 11:00:00.5");
        assertThat(instants.get(1)).isEqualTo("2,2023-10-29 02:50:00+02");
        assertThat(instants.get(2)).startsWith("3,2023-10-29 02:10:00");
        assertThat(sandbox.lines("later")).singleElement().asString().startsWith("3,");
    }
}
