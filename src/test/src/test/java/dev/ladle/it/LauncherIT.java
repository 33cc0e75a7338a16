package dev.ladle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LauncherIT {
    @AutoClose
    final Sandbox sandbox = new Sandbox();

    @Test
    void worksThroughAChainOfLinksWithoutRebuilding() throws IOException {
        Files.createSymbolicLink(sandbox.path("first"), Sandbox.ROOT.resolve("bin/ladle"));
        Path link = Files.createSymbolicLink(
                sandbox.write("with space/other", "").resolveSibling("ladle"), Path.of("../first"));

        Launch launch = sandbox.launch(link, "version").exits(0);

        assertThat(launch.stdout()).matches("Ladle \\d.*\n");
        assertThat(launch.stderr()).isEmpty();
    }

    @Test
    void helpListsCommandsAndAMistakeExitsWithTwo() {
        assertThat(sandbox.ladle("help").exits(0).stdout()).contains("import", "job", "server", "demo");
        assertThat(sandbox.ladle("import --help").exits(0).stdout()).contains("--target-dir DIR");
        assertThat(sandbox.ladle("imprt").exits(2).stderr()).contains("Did you mean import?");
    }

    @Test
    void aLocalImportLoadsNeitherHadoopNorTheMetastore() {
        TestDatabase database = sandbox.database(Engine.POSTGRES).execute("CREATE TABLE t AS SELECT 1 AS id");
        sandbox.setVariable("LADLE_JAVA_OPTS", "-Xlog:class+load:file=classes");

        sandbox.ladle("import", database, "--table t").exits(0);

        assertThat(Sandbox.read(sandbox.path("classes")).lines())
                .anyMatch(line -> line.contains("dev.ladle.worker.Importer source: shared objects file"))
                .noneMatch(line -> line.contains("org.apache.hadoop") || line.contains("dev.ladle.metastore"));
    }
}
