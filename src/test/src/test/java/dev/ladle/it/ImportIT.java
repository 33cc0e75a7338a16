package dev.ladle.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportIT {
    private static final String BEDS =
            "CREATE TABLE beds (id INT PRIMARY KEY, name VARCHAR(40)); INSERT INTO beds SELECT n, CONCAT('bed ', n) FROM ";

    @AutoClose
    final Sandbox sandbox = new Sandbox();

    private TestDatabase beds(Engine engine) {
        return sandbox.database(engine).execute(BEDS + engine.numbers(10));
    }

    @ParameterizedTest
    @EnumSource
    void aTableBecomesPartFilesAndNothingElse(Engine engine) {
        TestDatabase database = beds(engine);

        Launch launch = sandbox.ladle("import", database, "--table beds").exits(0);

        assertThat(sandbox.list("beds"))
                .containsExactly("_SUCCESS", "part-m-00000", "part-m-00001", "part-m-00002", "part-m-00003");
        sandbox.assertHolds("beds", database.rows("SELECT * FROM beds"));
        assertThat(launch.stdout()).isEmpty();
        assertThat(launch.stderr()).contains("Retrieved 10 records.");
        assertThat(sandbox.list(".ladle/beds")).containsExactly("manifest.json");
        assertThat(sandbox.home()).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource
    void mistakesGetAShortMessageAndLeaveNothing(Engine engine) throws IOException {
        TestDatabase database = beds(engine);
        Map<List<String>, String> mistakes = new HashMap<>(Map.of(
                List.of("--password", "wrong"), "refused the login",
                List.of("--table", "bedz"), "The table bedz does not exist.\nDid you mean",
                List.of("--columns", "id,nmae"), "no single column named nmae",
                List.of("--where", "colour = 1"), "colour",
                List.of("--connect", database.url() + "_gone"), "_gone"));
        if (engine != Engine.H2) {
            mistakes.put(
                    List.of("--connect", database.url().replaceFirst(":\\d+/", ":" + closedPort() + "/")),
                    "Connection refused\nCheck the host and port");
        }

        mistakes.forEach((flags, message) -> {
            String error = sandbox.ladle("import", flags, database, "--table beds --target-dir deep/out")
                    .exits(1)
                    .stderr();
            assertThat(error).containsIgnoringCase(message).doesNotContain("Exception");
            assertThat(error.lines()).hasSizeLessThanOrEqualTo(4);
            assertThat(sandbox.work()).isEmptyDirectory();
        });
    }

    @Test
    void anExistingTargetIsRefusedAddedToOrReplaced() {
        TestDatabase database = beds(Engine.POSTGRES);
        sandbox.write("beds/part-m-00007", "old\n");

        assertThat(sandbox.ladle("import", database, "--table beds").exits(1).stderr())
                .contains("already exists");
        sandbox.ladle("import", database, "--table beds --where id=1 --append").exits(0);
        sandbox.ladle("import", database, "--table beds --where 1/(id-5)<9 --delete-target-dir")
                .exits(1);
        assertThat(sandbox.list("beds")).containsExactly("part-m-00007", "part-m-00008");
        assertThat(sandbox.lines("beds")).containsExactly("old", "1,bed 1");

        sandbox.ladle("import", database, "--table beds --where id=2 --delete-target-dir")
                .exits(0);
        assertThat(sandbox.lines("beds")).containsExactly("2,bed 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "..", "/", "~/"})
    void aVitalDirectoryIsNeverReplaced(String directory) {
        sandbox.setVariable("HOME", sandbox.write("home/keep", "").getParent().toString());

        // The database does not exist, so nothing could be committed even if the guard failed.
        assertThat(sandbox.ladle(
                                "import --connect jdbc:h2:mem:none --table t --delete-target-dir --target-dir",
                                directory)
                        .exits(2)
                        .stderr())
                .contains("would delete");
    }

    @Test
    void aSecondWriterIsRefusedAndAKilledOneBlocksNobody() {
        TestDatabase database = beds(Engine.POSTGRES);
        Launch slow = startSlowImport(database);

        assertThat(sandbox.ladle("import", database, "--table beds").exits(1).stderr())
                .contains("Another run is writing");
        slow.close();
        assertThat(sandbox.path("beds")).doesNotExist();

        sandbox.ladle("import", database, "--table beds").exits(0);
        assertThat(sandbox.lines("beds")).hasSize(10);
        assertThat(sandbox.list(".ladle/beds")).containsExactly("manifest.json");
    }

    @Test
    void anInterruptedImportCleansUp() {
        Launch slow = startSlowImport(beds(Engine.POSTGRES));

        slow.process().destroy();

        assertThat(slow.exits(1).stderr()).contains("Interrupted.");
        assertThat(sandbox.work()).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRES"})
    void aConnectionThatIsCutMidwayFailsTheRun(Engine engine) {
        TestDatabase database = sandbox.database(engine).execute(BEDS + engine.numbers(20_000));
        String slowly = engine.isMySql() ? "id < 19000 OR SLEEP(60) = 0" : "id < 19000 OR pg_sleep(60) IS NOT NULL";
        String find = engine.isMySql()
                ? "SELECT CONCAT('KILL ', id) FROM information_schema.processlist WHERE state = 'User sleep' AND db = DATABASE()"
                : "SELECT 'SELECT pg_terminate_backend(' || pid || ')' FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";
        Launch launch = sandbox.ladle("import", database, "--table beds -m 1 --where", List.of(slowly));

        database.execute(await().atMost(Duration.ofSeconds(30))
                .until(() -> database.rows(find), found -> !found.isEmpty())
                .get(0));

        launch.exits(1);
        assertThat(sandbox.work()).isEmptyDirectory();
    }

    @Test
    void aSlowReaderOutlastsTheServersWriteTimeout() {
        TestDatabase database = sandbox.database(Engine.MYSQL)
                .execute("CREATE TABLE t AS SELECT n, REPEAT('x', 30000000) AS pad FROM " + Engine.MYSQL.numbers(3));
        List<String> impatient = List.of("--connect", database.url() + "?sessionVariables=net_write_timeout=1");

        // The reader pauses for a second after each row, while the server waits to send the next.
        assertThat(sandbox.ladle(
                                "import",
                                impatient,
                                database,
                                "--target-dir out -m 1 --max-rows-per-second 1 -e",
                                List.of("SELECT @@net_write_timeout, pad FROM t"))
                        .exits(0)
                        .stderr())
                .contains("Retrieved 3 records.");
        assertThat(sandbox.lines("out")).allMatch(line -> line.startsWith("3600,"));
    }

    @ParameterizedTest
    @EnumSource
    void namesAndArgumentsStayTextUnderAnyLocale(Engine engine) {
        String quote = engine.isMySql() ? "`" : "\"";
        String table = "../a \"b\" `c` 桜'";
        TestDatabase database = sandbox.database(engine)
                .execute(
                        "CREATE TABLE %1$s (%2$s%3$s%2$s INT PRIMARY KEY, v VARCHAR(9)); INSERT INTO %1$s VALUES (1, 'é'), (2, 'x')"
                                .formatted(quote + table.replace(quote, quote + quote) + quote, quote, "key?; --"));
        sandbox.setVariable("LC_ALL", "C");

        sandbox.ladle(
                        "import",
                        database,
                        List.of("--table", table, "--split-by", "key?; --", "--where", "v = 'é' -- a comment"))
                .exits(0);

        assertThat(sandbox.lines(table.replace("/", "%2F"))).containsExactly("1,é");
    }

    @Test
    void aValueThatTheDelimitersCannotHoldNamesItsColumnAndRow() {
        TestDatabase database = beds(Engine.MYSQL).execute("UPDATE beds SET name = 'either|or' WHERE id = 7");

        assertThat(sandbox.ladle("import", database, "--table beds -m 1 --fields-terminated-by |")
                        .exits(1)
                        .stderr())
                .contains("row 7", "id = 7", "column name", "--escaped-by");
        assertThat(sandbox.work()).isEmptyDirectory();
    }

    private Launch startSlowImport(TestDatabase database) {
        Launch slow =
                sandbox.ladle("import", database, "--table beds -m 1 --where", List.of("pg_sleep(60) IS NOT NULL"));
        await().atMost(Duration.ofSeconds(30)).until(() -> slow.stderr().contains("Reading"));
        return slow;
    }

    private static int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
