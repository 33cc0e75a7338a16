package dev.ladle.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SnapshotIT {
    private static final int ROWS = 200_000;

    @AutoClose
    final Sandbox sandbox = new Sandbox();

    private TestDatabase ledger(Engine engine, String options) {
        TestDatabase database = sandbox.database(engine)
                .execute("CREATE TABLE t (id INT PRIMARY KEY, amount INT) %s; INSERT INTO t SELECT n, 0 FROM %s"
                        .formatted(options, engine.numbers(ROWS)));
        database.analyze("t");
        return database;
    }

    /** Each statement moves an amount between the two ends of the table, so any one instant sums to zero. */
    @ParameterizedTest
    @CsvSource({
        "MYSQL, '', false, shared by all",
        "MARIADB, '', false, shared by all",
        "POSTGRES, '', true, shared by all",
        "MYSQL, '', true, one connection",
        "MYSQL, ENGINE = MyISAM, false, one connection"
    })
    void allSplitsReadOneInstant(Engine engine, String options, boolean selectOnly, String guarantee) {
        TestDatabase database = ledger(engine, options);
        List<String> login = selectOnly ? database.readerFlags() : database.flags();
        sandbox.own(new Traffic(
                database,
                "UPDATE t SET amount = amount + CASE WHEN id < 99999 THEN 1 ELSE -1 END WHERE id IN ($N, %d - $N)"
                        .formatted(ROWS),
                Duration.ZERO));

        for (int round = 0; round < 2; round++) {
            String log = sandbox.ladle("import", login, "--table t --delete-target-dir")
                    .exits(0)
                    .stderr();

            List<String[]> rows =
                    sandbox.lines("t").stream().map(line -> line.split(",")).toList();
            assertThat(log).contains(guarantee);
            assertThat(rows.size()).isEqualTo(ROWS);
            assertThat(rows.stream().map(row -> row[0]).distinct().count()).isEqualTo(ROWS);
            assertThat(rows.stream().mapToInt(row -> Integer.parseInt(row[1])).summaryStatistics())
                    .matches(amounts -> amounts.getSum() == 0 && amounts.getMax() > 0);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void anOpenTransactionIsNotWaitedFor(Engine engine) throws SQLException {
        TestDatabase database = ledger(engine, "");
        sandbox.own(database.begin("UPDATE t SET amount = 1 WHERE id = 1"));
        // The server itself fails this writer if a lock ever holds it up for a second.
        sandbox.own(new Traffic(
                database,
                "SET lock_wait_timeout = 1, innodb_lock_wait_timeout = 1; UPDATE t SET amount = 0 WHERE id = 2",
                Duration.ofMillis(5)));

        assertThat(sandbox.ladle("import", database, "--table t").exits(0).stderr())
                .contains("one connection");

        sandbox.assertHolds("t", database.rows("SELECT * FROM t"));
        assertThat(sandbox.parts("t")).hasSize(4);
    }

    @Test
    void aTableThatIsBeingReloadedIsNeverSeenEmpty() throws SQLException {
        TestDatabase database = ledger(Engine.POSTGRES, "");
        Connection reload = sandbox.own(database.begin("TRUNCATE t; INSERT INTO t VALUES (1, 1)"));
        Launch launch = sandbox.ladle("import", database, "--table t");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> !database.rows("SELECT 1 FROM pg_locks WHERE NOT granted")
                        .isEmpty());

        reload.commit();

        launch.exits(0);
        assertThat(sandbox.lines("t")).containsExactly("1,1");
    }

    @Test
    void aLimitOnConnectionsOnlySlowsTheImport() {
        TestDatabase database = ledger(Engine.POSTGRES, "");
        List<String> login = database.readerFlags();
        database.execute("ALTER USER " + database.name() + " CONNECTION LIMIT 2");

        assertThat(sandbox.ladle("import", login, "--table t -m 6").exits(0).stderr())
                .contains("too many connections");

        sandbox.assertHolds("t", database.rows("SELECT * FROM t"));
    }
}
