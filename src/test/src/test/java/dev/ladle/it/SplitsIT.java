package dev.ladle.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class SplitsIT {
    private static final int LARGE = 200_000;

    @AutoClose
    final Sandbox sandbox = new Sandbox();

    static Stream<Arguments> keys() {
        return Stream.of(Engine.MYSQL, Engine.MARIADB, Engine.POSTGRES)
                .flatMap(engine -> Stream.of(
                        Arguments.of(
                                engine,
                                "k BIGINT PRIMARY KEY",
                                "CASE WHEN n = 1 THEN 8000000000 WHEN n % 20 = 0 THEN n * 1000 + 1000000 ELSE n END"),
                        Arguments.of(
                                engine,
                                "k VARCHAR(40) PRIMARY KEY",
                                "CONCAT(CASE n % 10 WHEN 0 THEN 'édith''s ' WHEN 1 THEN 'Zoe' ELSE 'customer-' END, n)"),
                        Arguments.of(
                                engine,
                                engine.isMySql() ? "k CHAR(32) PRIMARY KEY" : "k UUID PRIMARY KEY",
                                engine.isMySql() ? "LEFT(SHA2(n, 256), 32)" : "md5(n::text)::uuid"),
                        Arguments.of(
                                engine,
                                "k DATE, PRIMARY KEY (k, n)",
                                engine.isMySql()
                                        ? "DATE '2020-01-01' + INTERVAL (9000 DIV n) DAY"
                                        : "DATE '2020-01-01' + (9000 / n)::int"),
                        Arguments.of(engine, "k INT", "n % 3")));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void splitsAreEvenWhateverTheKey(Engine engine, String key, String value) {
        TestDatabase database = sandbox.database(engine)
                .execute("CREATE TABLE t (n INT NOT NULL, %s); INSERT INTO t SELECT n, %s FROM %s"
                        .formatted(key, value, engine.numbers(LARGE)));
        database.analyze("t");

        String log =
                sandbox.ladle("import", database, "--table t -m 6").exits(0).stderr();

        sandbox.assertHolds("t", database.rows("SELECT * FROM t"));
        assertThat(sandbox.parts("t"))
                .hasSize(6)
                .allSatisfy(
                        part -> assertThat(Sandbox.read(part).lines().count()).isLessThan(LARGE / 6 * 13 / 10));
        assertThat(log)
                .contains(
                        engine.isMySql() && !key.contains("PRIMARY")
                                ? "read by one connection"
                                : "shared by all readers");
    }

    static Stream<Arguments> splitColumns() {
        return Stream.of(
                Arguments.of(
                        Engine.MYSQL,
                        List.of(
                                "BIGINT: -9223372036854775808 | -1 | 0 | 4 | 90 | 9223372036854775806 | 9223372036854775807",
                                "VARCHAR(8) COLLATE utf8mb4_general_ci: '1x' | 'Bx' | 'bx' | 'bx ' | 'cx' | 'Dx' | 'ß' | 's' | '' | '\\\\' | '''' | '🌱'",
                                "VARCHAR(8) CHARACTER SET latin1: 'å' | 'a' | 'Z' | 'ö'",
                                "FLOAT: 0.1 | 0.3 | 16777215 | -1e30 | 1.2345678",
                                "DECIMAL(40, 20): 0.1 | 0.10000000000000000001 | -5 | 99999999999999999999",
                                "DATETIME(6): '0000-00-00' | '2020-00-09' | '2020-01-01' | '2020-01-01 00:00:00.000001' | '9999-12-31'",
                                "ENUM('z', 'm', 'a'): 'z' | 'm' | 'a'",
                                "VARBINARY(4): X'' | X'00' | X'0000' | X'ff' | X'27'")),
                Arguments.of(
                        Engine.POSTGRES,
                        List.of(
                                "BIGINT: -9223372036854775808 | -1 | 0 | 4 | 90 | 9223372036854775807",
                                "TEXT COLLATE \"und-x-icu\": '1x' | 'Bx' | 'bx' | 'cx' | 'Dx' | '' | E'\\\\' | '''' | E'a\\tb'",
                                "REAL: 0.1 | 0.3 | 'NaN' | '-Infinity' | 16777215",
                                "TIMESTAMPTZ: 'infinity' | '-infinity' | '2023-11-05 05:30+00' | '2023-11-05 06:30+00' | '0044-03-15 BC'",
                                "BYTEA: '' | '\\x00' | '\\xff' | '\\x27'",
                                "BOOLEAN: TRUE | FALSE",
                                "JSON: '1' | '{}'")));
    }

    /** Seeded tables of awkward values, with ties and NULLs, under every kind of ordering. */
    @ParameterizedTest
    @MethodSource("splitColumns")
    void anyDistributionOfTheSplitColumnGivesEveryRowOnce(Engine engine, List<String> columns) {
        TestDatabase database = sandbox.database(engine);
        sandbox.setVariable("TZ", "America/New_York");
        Random random = new Random(1);
        for (String column : columns) {
            List<String> values = new ArrayList<>(
                    List.of(column.substring(column.indexOf(": ") + 2).split(" \\| ")));
            values.add("NULL");
            for (int round = 0; round < 2; round++) {
                Collections.shuffle(values, random);
                String rows = IntStream.rangeClosed(0, 20 + random.nextInt(200))
                        .mapToObj(id -> "(%d, %s)".formatted(id, values.get((int)
                                (Math.pow(random.nextDouble(), 2) * values.size()))))
                        .collect(joining(", "));
                database.execute("%s DROP TABLE IF EXISTS t; CREATE TABLE t (id INT, k %s); INSERT INTO t VALUES %s"
                        .formatted(
                                engine.isMySql() ? "SET sql_mode = '';" : "",
                                column.substring(0, column.indexOf(": ")),
                                rows));

                sandbox.ladle(
                                "import",
                                database,
                                "--table t --columns id --split-by k --delete-target-dir -m",
                                2 + random.nextInt(12))
                        .exits(0);

                assertThat(sandbox.lines("t"))
                        .as(column)
                        .containsExactlyInAnyOrderElementsOf(database.rows("SELECT id FROM t"));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSplitColumnOfNullsOrOfNoRowsIsFine(Engine engine) {
        TestDatabase database = sandbox.database(engine).execute("CREATE TABLE t (k INT)");
        sandbox.ladle("import", database, "--table t --split-by k --target-dir none")
                .exits(0);
        assertThat(sandbox.list("none")).containsExactly("_SUCCESS", "part-m-00000");

        database.execute("INSERT INTO t VALUES (NULL), (NULL)");
        sandbox.ladle("import", database, "--table t --split-by k").exits(0);
        assertThat(sandbox.lines("t")).containsExactly("null", "null");
    }

    @Test
    void withoutASharedSnapshotAnyDatabaseReadsRangesInParallel() {
        TestDatabase database = sandbox.database(Engine.H2)
                .execute("CREATE TABLE t (id INT PRIMARY KEY) AS SELECT n FROM " + Engine.H2.numbers(50_000));

        assertThat(sandbox.ladle("import", database, "--table t --consistency per-split")
                        .exits(0)
                        .stderr())
                .contains("a snapshot for each split");

        assertThat(sandbox.lines("t")).isEqualTo(database.rows("SELECT * FROM t ORDER BY id"));
        assertThat(sandbox.parts("t")).hasSize(4);
    }
}
