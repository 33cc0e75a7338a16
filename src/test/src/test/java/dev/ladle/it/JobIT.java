package dev.ladle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JobIT {
    @AutoClose
    final Sandbox sandbox = new Sandbox();

    private TestDatabase feed(Engine engine, String columns, String flags) {
        TestDatabase database = sandbox.database(engine).execute("CREATE TABLE feed (" + columns + ")");
        sandbox.ladle("job --create feed -- import", database, "--table feed --incremental append " + flags)
                .exits(0);
        return database;
    }

    private Launch exec() {
        return sandbox.ladle("job --exec feed").exits(0);
    }

    @Test
    void aJobIsCreatedShownRunAndDeleted() throws IOException {
        TestDatabase database = feed(Engine.H2, "id INT PRIMARY KEY", "--check-column id --last-value 1")
                .execute("INSERT INTO feed VALUES 1, 2, 3");
        sandbox.ladle("job --create feed -- import", database, "--table feed").exits(1);
        assertThat(sandbox.ladle("job --list").exits(0).stdout()).isEqualTo("Available jobs:\n  feed\n");

        exec();
        database.execute("INSERT INTO feed VALUES 0, 4");
        exec();

        assertThat(sandbox.lines("feed")).containsExactly("2", "3", "4");
        assertThat(sandbox.ladle("job --show feed").exits(0).stdout())
                .contains("incremental.last.value = 4\n", "db.table = feed\n", "db.password = ********\n");
        assertThat(Files.getPosixFilePermissions(sandbox.home()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        try (Stream<Path> files = Files.walk(sandbox.home())) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .noneMatch(file -> Sandbox.read(file).contains(TestDatabase.PASSWORD));
        }
        sandbox.ladle("job --delete feed").exits(0);
        assertThat(sandbox.ladle("job --exec feed").exits(1).stderr()).contains("no job named feed");
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void anIdThatCommitsLateArrivesOnce(Engine engine) throws SQLException {
        TestDatabase database = feed(engine, "id SERIAL PRIMARY KEY, body TEXT", "--check-column id");
        Connection slow = sandbox.own(database.begin("INSERT INTO feed (body) VALUES ('slow')"));
        database.execute("INSERT INTO feed (body) VALUES ('quick')");

        exec();
        slow.commit();
        exec();
        exec();

        assertThat(sandbox.lines("feed")).containsExactly("2,quick", "1,slow");
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void aRowThatTiesWithTheLastValueArrivesOnce(Engine engine) {
        TestDatabase database = feed(engine, "id VARCHAR(9) PRIMARY KEY, day DATE", "--check-column day")
                .execute("INSERT INTO feed VALUES ('a', '2031-04-02'), ('n', NULL)");

        exec();
        database.execute("INSERT INTO feed VALUES ('b''', '2031-04-02')");
        exec();

        assertThat(exec().stderr()).contains("1 rows have no day");
        sandbox.assertHolds("feed", database.rows("SELECT * FROM feed"));
    }

    @Test
    void tiesThatNoKeyTellsApartStopTheJob() {
        TestDatabase database =
                feed(Engine.H2, "batch INT", "--check-column batch").execute("INSERT INTO feed VALUES 1");
        exec();
        database.execute("INSERT INTO feed VALUES 1");

        assertThat(sandbox.ladle("job --exec feed").exits(1).stderr()).contains("no primary key tells them apart");
    }

    @Test
    void jobFilesAreSavedAllOrNone() {
        sandbox.write("jobs/good.yaml", "import:\n  connect: jdbc:h2:shop\n  table: t\n");
        sandbox.write("jobs/bad.yaml", "import:\n  connect: jdbc:h2:shop\n  tabel: t\n");

        assertThat(sandbox.ladle("job --apply jobs").exits(2).stderr())
                .endsWith("bad.yaml:3: Unknown key 'tabel'.\nDid you mean table?\n");
        sandbox.ladle("job --check --apply", List.of(Sandbox.ROOT.resolve("jobs.d")))
                .exits(0);
        assertThat(sandbox.home()).doesNotExist();

        assertThat(sandbox.ladle("job --apply jobs/good.yaml").exits(0).stdout())
                .isEqualTo("Saved: good\n");
    }

    @Test
    void commandsThatStartTogetherShareOneMetastore() {
        TestDatabase database = sandbox.database(Engine.POSTGRES).execute("CREATE TABLE t AS SELECT 1 AS id");
        List<String> names = List.of("a", "b", "c", "d");

        names.stream()
                .map(name -> sandbox.ladle("job --create", name, "-- import", database, "--table t --target-dir", name))
                .toList()
                .forEach(launch -> launch.exits(0));
        names.stream().map(name -> sandbox.ladle("job --exec", name)).toList().forEach(launch -> launch.exits(0));

        assertThat(names).allSatisfy(name -> assertThat(sandbox.lines(name)).containsExactly("1"));
    }
}
