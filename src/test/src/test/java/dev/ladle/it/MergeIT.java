package dev.ladle.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeIT {
    @AutoClose
    final Sandbox sandbox = new Sandbox();

    @ParameterizedTest
    @ValueSource(
            strings = {"--as-textfile", "--as-avrodatafile", "--as-parquetfile", "--as-orcfile", "--as-sequencefile"})
    void theLatestRowOfEachCompositeKeyWins(String format) {
        TestDatabase database = sandbox.database(Engine.POSTGRES).execute("""
        CREATE TABLE old (a INT, b TEXT, version INT, v NUMERIC(5, 2)); CREATE TABLE new (LIKE old); CREATE TABLE merged (LIKE old);
        INSERT INTO old VALUES (1, 'x,y', 5, 0), (1, 'z', 5, 1.5), (2, 'x,y', 5, NULL);
        INSERT INTO new VALUES (1, 'x,y', 10, 2), (1, 'x,y', 9, 3), (3, '', 1, 4)""");
        sandbox.ladle("import", database, "--table old", format).exits(0);
        sandbox.ladle("import", database, "--table new", format).exits(0);

        sandbox.ladle("merge --new-data new --onto old --target-dir out --merge-key a,b --check-column version")
                .exits(0);

        sandbox.ladle("export", database, "--table merged --export-dir out").exits(0);
        assertThat(database.rows("SELECT * FROM merged"))
                .containsExactlyInAnyOrder("1,x,y,10,2.00", "1,z,5,1.50", "2,x,y,5,null", "3,,1,4.00");
    }

    @Test
    void neitherSideNeedsToFitInMemory() {
        sandbox.write(
                "old/data",
                IntStream.range(0, 1_200_000).mapToObj(id -> id + ",old\n").collect(joining()));
        sandbox.write(
                "new/data",
                IntStream.range(600_000, 1_800_000)
                        .mapToObj(id -> id + ",new\n")
                        .collect(joining()));
        sandbox.setVariable("LADLE_JAVA_OPTS", "-Xmx64m");

        sandbox.ladle("merge --new-data new --onto old --target-dir out --merge-key c1")
                .exits(0);

        sandbox.assertHolds(
                "out",
                IntStream.range(0, 1_800_000)
                        .mapToObj(id -> id + (id < 600_000 ? ",old" : ",new"))
                        .toList());
    }

    @Test
    void aRowWithoutAKeyStopsTheMerge() {
        sandbox.write("old/data", "1,a\n");
        sandbox.write("new/data", "null,b\n");

        assertThat(sandbox.ladle("merge --new-data new --onto old --target-dir out --merge-key c1")
                        .exits(1)
                        .stderr())
                .contains("NULL in its merge key");
        assertThat(sandbox.list("")).containsExactly("new", "old");
    }
}
