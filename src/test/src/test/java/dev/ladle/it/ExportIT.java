package dev.ladle.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExportIT {
    private static final String TOOLS =
            "CREATE TABLE tools (id INT PRIMARY KEY, name VARCHAR(6), stock INT CHECK (stock < 100))";

    @AutoClose
    final Sandbox sandbox = new Sandbox();

    private TestDatabase tools(Engine engine, String options) {
        return sandbox.database(engine).execute(TOOLS + options + "; INSERT INTO tools VALUES (0, 'shears', 1)");
    }

    private void writeRecords(String file, int count) {
        sandbox.write(
                file,
                IntStream.rangeClosed(1, count)
                        .mapToObj(id -> id + ",hoe," + id % 100 + "\n")
                        .collect(joining()));
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void importThenExportIsTheIdentityInEveryFormat(Engine engine) throws SQLException {
        String columns = engine.isMySql()
                ? "(id INT PRIMARY KEY, s TEXT, n DECIMAL(30, 6), f FLOAT, d DOUBLE, at DATETIME(3), instant TIMESTAMP(3) NULL, raw BLOB)"
                : "(id INT PRIMARY KEY, s TEXT, n DECIMAL(30, 6), f REAL, d FLOAT8, at TIMESTAMP(3), instant TIMESTAMPTZ(3), raw BYTEA)";
        TestDatabase database =
                sandbox.database(engine).execute("CREATE TABLE t " + columns + "; CREATE TABLE twin " + columns);
        Random random = new Random(1);
        List<String> pieces = List.of("null", "\\N", "\\", ",", "\"", "'", "\n", "\r", "\t", "\1", " ", "é", "🌱", "a");
        try (Connection connection = database.connect();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
            for (int id = 0; id < 400; id++) {
                byte[] raw = new byte[random.nextInt(12)];
                random.nextBytes(raw);
                // The instants fall around the hour that New York repeats.
                List<Object> values = List.of(
                        random.ints(random.nextInt(4), 0, pieces.size())
                                .mapToObj(pieces::get)
                                .collect(joining()),
                        BigDecimal.valueOf(random.nextLong(), 6),
                        (double) (float) (random.nextGaussian() * 1e9),
                        random.nextGaussian() * 1e-99,
                        LocalDateTime.of(1901 + random.nextInt(8000), 6, 1, 12, 0, 0, random.nextInt(1000) * 1_000_000),
                        LocalDateTime.of(2023, 11, 5, 4, 0).plusSeconds(random.nextInt(14_400)),
                        raw);
                insert.setInt(1, id);
                for (int i = 0; i < values.size(); i++) {
                    insert.setObject(i + 2, random.nextInt(8) == 0 ? null : values.get(i));
                }
                insert.execute();
            }
        }
        String contents = engine.isMySql()
                ? "SELECT id, HEX(s), n, f + 0e0, d, at, instant, HEX(raw) FROM %s ORDER BY id"
                : "SELECT %1$s::text FROM %1$s ORDER BY id";

        for (String format : List.of(
                "-z",
                "--escaped-by \\\\ --optionally-enclosed-by ' --fields-terminated-by |",
                "--as-avrodatafile",
                "--as-avrodatafile --types sqoop",
                "--as-parquetfile",
                "--as-parquetfile --types sqoop",
                "--as-orcfile",
                "--as-sequencefile")) {
            sandbox.setVariable("TZ", "America/New_York");
            sandbox.ladle("import", database, "--table t --delete-target-dir --inline-lob-limit 8", format)
                    .exits(0);
            sandbox.setVariable("TZ", "Asia/Kolkata");
            sandbox.ladle("export", database.execute("DELETE FROM twin"), "--table twin --export-dir t --validate")
                    .exits(0);

            assertThat(database.rows(contents.formatted("twin")))
                    .as(format)
                    .isEqualTo(database.rows(contents.formatted("t")));
        }
    }

    @ParameterizedTest
    @CsvSource({"MYSQL, ''", "MYSQL, ' ENGINE = MyISAM'", "MARIADB, ''", "POSTGRES, ''", "H2, ''"})
    void aBadRecordIsNamedOrSetAside(Engine engine, String options) {
        TestDatabase database = tools(engine, options);
        sandbox.write("in/a.csv", "1,\"a\nb\",1\n2,too long,2\n3,ok,3\n");
        sandbox.write("in/b.csv", "4,ok,x\n");
        sandbox.write("in/c.csv", "8,ok,8\n5,ok\n0,clash,6\n3,again,7\n");

        assertThat(sandbox.ladle("export", database, "--table tools --export-dir in/a.csv")
                        .exits(1)
                        .stderr())
                .contains("a.csv: line 3 was refused by the database");
        assertThat(sandbox.ladle("export", database, "--table tools --export-dir in/b.csv")
                        .exits(1)
                        .stderr())
                .contains("b.csv: line 1 has a value in column", "'x', which is no number");
        sandbox.ladle("export", database, "--table tools --export-dir in --max-bad-records 4 --bad-records-file bad")
                .exits(1);
        assertThat(database.rows("SELECT id FROM tools")).containsExactly("0");

        assertThat(sandbox.ladle(
                                "export",
                                database,
                                "--table tools --export-dir in --max-bad-records 5 --bad-records-file bad")
                        .exits(0)
                        .stderr())
                .contains("5 bad records", "Inserted 3,");
        assertThat(database.rows("SELECT id, name FROM tools ORDER BY id"))
                .containsExactly("0,shears", "1,a\nb", "3,ok", "8,ok");
        assertThat(Sandbox.read(sandbox.path("bad")).lines())
                .hasSize(5)
                .anyMatch(line -> line.contains("\"line\":4") && line.contains("[\"3\",\"again\",\"7\"]"));
    }

    @ParameterizedTest
    @CsvSource({"MYSQL, ''", "MYSQL, ' ENGINE = MyISAM'", "POSTGRES, ''"})
    void aLateFailureOrAKillLeavesTheTableAsItWas(Engine engine, String options) {
        TestDatabase database = tools(engine, options);
        writeRecords("in/a", 400_000);
        sandbox.write("in/b", "400001,hoe,100\n");

        assertThat(sandbox.ladle("export", database, "--table tools --export-dir in")
                        .exits(1)
                        .stderr())
                .contains("b: line 1");
        assertThat(database.rows("SELECT COUNT(*) FROM tools")).containsExactly("1");

        assertThat(Debugger.killAt(
                        sandbox,
                        3,
                        List.of("dev.ladle.worker.export.Conveyor.take"),
                        "export",
                        database,
                        "--table tools --export-dir in/a"))
                .isTrue();
        assertThat(database.rows("SELECT COUNT(*) FROM tools")).containsExactly("1");

        sandbox.ladle("export", database, "--table tools --export-dir in/a --commit-per-split")
                .exits(0);
        assertThat(database.rows("SELECT COUNT(*), SUM(stock) FROM tools")).containsExactly("400001,19800001");
    }

    @ParameterizedTest
    @CsvSource({
        "MYSQL, '', false",
        "MYSQL, '', true",
        "MYSQL, ' ENGINE = MyISAM', false",
        "MARIADB, '', false",
        "POSTGRES, '', false",
        "H2, '', false"
    })
    void updatesMatchOnAnyKeyAndTheLaterRecordWins(Engine engine, String options, boolean withoutBulkPaths) {
        TestDatabase database = sandbox.database(engine)
                .execute("CREATE TABLE t (a INT, b VARCHAR(9), v INT)" + options
                        + "; INSERT INTO t VALUES (1, 'x', 0), (1, 'y', 0)");
        sandbox.write("in/data", "1,x,1\n2,x,2\n1,x,3\n3,z,4\n");
        List<String> login = database.flags();
        if (withoutBulkPaths) {
            login = database.readerFlags();
            database.execute(
                    "GRANT INSERT, UPDATE ON %1$s.* TO %1$s; SET GLOBAL local_infile = 0".formatted(database.name()));
            sandbox.own(() -> database.execute("SET GLOBAL local_infile = 1"));
        }

        assertThat(sandbox.sqoop("export", login, "--table t --export-dir in --update-key a,b")
                        .exits(0)
                        .stderr())
                .contains("Inserted 0, updated 2, unmatched 2.");
        assertThat(database.rows("SELECT * FROM t")).containsExactlyInAnyOrder("1,x,3", "1,y,0");

        assertThat(sandbox.sqoop(
                                "export", login, "--table t --export-dir in --update-key a,b --update-mode allowinsert")
                        .exits(0)
                        .stderr())
                .contains("Inserted 2, updated 2, unmatched 0.");
        assertThat(database.rows("SELECT * FROM t")).containsExactlyInAnyOrder("1,x,3", "1,y,0", "2,x,2", "3,z,4");
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void aDeadlockStartsTheWholeExportAgain(Engine engine) throws SQLException {
        TestDatabase database = tools(engine, "").execute("CREATE TABLE ballast (n INT)");
        writeRecords("in/data", 6);
        // MySQL gives up the smaller transaction, and PostgreSQL the one that has waited for a second.
        Connection rival = sandbox.own(database.begin("INSERT INTO ballast SELECT n FROM " + engine.numbers(1000)
                + "; INSERT INTO tools VALUES (6, 'rival', 0)"));
        Launch export = sandbox.ladle("export", database, "--table tools --export-dir in");
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(150))
                .until(() -> !database.rows(
                                engine.isMySql()
                                        ? "SELECT 1 FROM performance_schema.data_lock_waits"
                                        : "SELECT 1 FROM pg_locks WHERE NOT granted")
                        .isEmpty());

        rival.createStatement().execute("INSERT INTO tools VALUES (1, 'rival', 0)");
        rival.rollback();

        assertThat(export.exits(0).stderr()).contains("starts again");
        assertThat(database.rows("SELECT id FROM tools WHERE name = 'hoe' ORDER BY id"))
                .containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void aLargeFileIsSplitOnlyBetweenRecords() {
        TestDatabase database =
                sandbox.database(Engine.POSTGRES).execute("CREATE TABLE t (id INT PRIMARY KEY, body TEXT)");
        String lookalikes = "1,looks like a record\n".repeat(50);
        sandbox.write(
                "in.csv",
                IntStream.range(0, 30_000)
                                .mapToObj(id ->
                                        id + "," + (id < 12_000 ? "x".repeat(500) : "\"" + lookalikes + "\"") + "\n")
                                .collect(joining())
                        + "bad,\n");

        assertThat(sandbox.ladle(
                                "export",
                                database,
                                "--table t --export-dir in.csv --max-bad-records 1 --bad-records-file bad")
                        .exits(0)
                        .stderr())
                .contains("Exported 30000 records.");

        assertThat(database.rows("SELECT COUNT(*) FROM t GROUP BY body ORDER BY 1"))
                .containsExactly("12000", "18000");
        assertThat(sandbox.path("bad")).content().contains("\"line\":" + (12_000 + 18_000 * 51 + 1));
    }

    @Test
    void anotherDelimiterIsNamed() {
        sandbox.write("in.csv", "1\thoe, long\t2\n");

        assertThat(sandbox.ladle("export", tools(Engine.POSTGRES, ""), "--table tools --export-dir in.csv")
                        .exits(1)
                        .stderr())
                .contains("need --input-fields-terminated-by '\\t'");
    }

    @Test
    void foreignTextIsReadBareOrQuotedAsItFits() {
        TestDatabase database = sandbox.database(Engine.POSTGRES).execute("CREATE TABLE t (id INT, body TEXT)");
        sandbox.write("fits/quoted", "\uFEFF\"1\",\"a, b\"\r\n\r\n");
        sandbox.write("fits/bare", "2,\"big\" pot");
        sandbox.write("both", "3,\"c\"\n");

        sandbox.ladle("export", database, "--table t --export-dir fits").exits(0);
        assertThat(sandbox.ladle("export", database, "--table t --export-dir both")
                        .exits(1)
                        .stderr())
                .contains("--input-optionally-enclosed-by");
        sandbox.ladle("export", database, "--table t --export-dir both --input-optionally-enclosed-by \\0")
                .exits(0);

        assertThat(database.rows("SELECT * FROM t ORDER BY id")).containsExactly("1,a, b", "2,\"big\" pot", "3,\"c\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      MYSQL    | (id INT AUTO_INCREMENT PRIMARY KEY, v INT INVISIBLE, twice INT AS (v * 2))
      POSTGRES | (id INT GENERATED ALWAYS AS IDENTITY (MINVALUE 0 START 0), v INT, twice INT GENERATED ALWAYS AS (v * 2) STORED)
      """)
    void columnsThatTheDatabaseFillsComeBackTheSame(Engine engine, String columns) {
        TestDatabase database = sandbox.database(engine)
                .execute("CREATE TABLE t %s; CREATE TABLE twin %1$s; INSERT INTO t (v) VALUES (5), (6)"
                        .formatted(columns));
        if (engine.isMySql()) {
            database.execute("UPDATE t SET id = id - 1");
        }

        sandbox.ladle("import", database, "--table t").exits(0);
        sandbox.ladle("export", database, "--table twin --export-dir t").exits(0);

        assertThat(database.rows("SELECT id, v, twice FROM twin ORDER BY id")).containsExactly("0,5,10", "1,6,12");
    }

    @Test
    void postgresTakesEnumsThroughAViewAndCallsFunctions() {
        TestDatabase database = sandbox.database(Engine.POSTGRES).execute("""
        CREATE TYPE colour AS ENUM ('red'); CREATE TABLE t (c colour, j JSONB); CREATE VIEW v AS SELECT * FROM t;
        CREATE FUNCTION put(c colour, j JSONB) RETURNS VOID LANGUAGE SQL AS 'INSERT INTO t VALUES (c, j)'""");
        sandbox.write("in", "red,[1]\n");

        for (String destination : List.of("--table t", "--table v", "--call put")) {
            sandbox.sqoop("export", database, destination, "--export-dir in").exits(0);
        }

        assertThat(database.rows("SELECT * FROM t")).containsExactly("red,[1]", "red,[1]", "red,[1]");
    }
}
