package dev.ladle.worker.target;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Compression;
import dev.ladle.core.data.Encoding;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.core.spec.TargetSpec.Mode;
import dev.ladle.worker.format.Layouts;
import dev.ladle.worker.storage.Location;
import dev.ladle.worker.storage.Locations;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DirectoryTargetTest {
    private static final List<Column> COLUMNS = List.of(new Column("id", ColumnType.INT, "int4", 10, 0, false, "UTC"));
    private static final Layout LAYOUT = Layouts.found(
            FileFormat.TEXT, Compression.NONE, List.of(new Layout.Slot("id", Encoding.STRING, COLUMNS.get(0))));

    @TempDir
    Path root;

    /** Stops the process before each of its changes in turn, and then stops the recovery likewise. */
    @ParameterizedTest
    @EnumSource(Mode.class)
    void aCrashAtAnyStepLeavesTheOldRowsOrTheNew(Mode mode) throws IOException {
        List<String> before = mode == Mode.CREATE ? List.of() : List.of("old", "kept");
        List<String> after = mode == Mode.APPEND
                ? List.of("old", "kept", "a", "b")
                : mode == Mode.MERGE ? List.of("kept", "a", "b") : List.of("a", "b");
        Set<Boolean> outcomes = new HashSet<>();
        for (int steps = 0; !outcomes.contains(true); steps++) {
            Path directory = root.resolve(steps + "/out");
            if (mode != Mode.CREATE) {
                publish(location(directory), "first", Mode.CREATE, "old", "kept");
            }
            crashAfter(steps, directory, doomed -> publish(doomed, "second", mode, "a", "b"));
            for (int recoverySteps = 0; recoverySteps < 6; recoverySteps++) {
                crashAfter(
                        recoverySteps,
                        directory,
                        doomed -> DirectoryTarget.open(doomed).close());
            }

            try (Target target = DirectoryTarget.open(location(directory))) {
                boolean committed = target.hasCommitted("second");
                outcomes.add(committed);
                assertThat(rows(directory)).as("after %d steps", steps).isEqualTo(committed ? after : before);
                assertThat(describedFiles(directory)).hasSameSizeAs(rows(directory));
                assertThat(location(directory.resolveSibling(".ladle/out")).list())
                        .noneMatch(Location.Entry::directory);
            }
        }
        assertThat(outcomes).containsExactlyInAnyOrder(false, true);
    }

    @Test
    void appendingGoesOnFromTheHighestNumberAndForgetsChangedFiles() throws IOException {
        Path directory = root.resolve("out");
        publish(location(directory), "first", Mode.CREATE, "a", "b");
        Files.writeString(directory.resolve("part-m-00000"), "edited");
        Files.writeString(directory.resolve("part-r-00041.gz"), "foreign");

        publish(location(directory), "second", Mode.APPEND, "c");

        assertThat(describedFiles(directory)).containsExactly("part-m-00001", "part-m-00042");
        assertThat(Manifest.read(location(root.resolve(".ladle/out/manifest.json")))
                        .groups())
                .singleElement()
                .satisfies(group -> assertThat(group.layout()).isEqualTo(LAYOUT));
    }

    @Test
    void aRunThatDoesNotCommitLeavesNothing() throws IOException {
        try (Target target = DirectoryTarget.open(location(root.resolve("deep/er/out")))) {
            target.prepare("run", Mode.CREATE).child("part-m-00000").create().close();
        }

        assertThat(root).isEmptyDirectory();
    }

    @Test
    void aSecondWriterIsRefusedUnderAnyName() throws IOException {
        Files.createSymbolicLink(root.resolve("alias"), Files.createDirectory(root.resolve("out")));

        try (Target unused = DirectoryTarget.open(Locations.local(root.resolve("out")))) {
            assertThatThrownBy(() -> DirectoryTarget.open(Locations.local(root.resolve("alias"))))
                    .hasMessageStartingWith("Another run is writing");
        }
    }

    private static void publish(Location directory, String run, Mode mode, String... rows) throws IOException {
        try (Target target = DirectoryTarget.open(directory)) {
            Location staging = target.prepare(run, mode);
            for (int i = 0; i < rows.length; i++) {
                try (OutputStream file = staging.child("part-m-0000" + i).create()) {
                    file.write(rows[i].getBytes(UTF_8));
                }
            }
            target.commit(
                    run,
                    mode,
                    new Change(
                            new Manifest.Group(
                                    LAYOUT,
                                    staging.list().stream()
                                            .map(file -> new Manifest.DataFile(
                                                    file.name(), 1, file.size(), file.modifiedMillis(), ""))
                                            .toList()),
                            mode == Mode.MERGE ? Set.of("part-m-00000") : Set.of(),
                            Map.of()));
        }
    }

    private static List<String> rows(Path directory) throws IOException {
        List<String> rows = new ArrayList<>();
        for (Location.Entry file : location(directory).list()) {
            rows.add(Files.readString(directory.resolve(file.name())));
        }
        return rows;
    }

    private static List<String> describedFiles(Path directory) throws IOException {
        return Manifest.read(location(directory.resolveSibling(".ladle/out/manifest.json")))
                .matching(location(directory).list())
                .groups()
                .stream()
                .flatMap(group -> group.files().stream())
                .map(Manifest.DataFile::name)
                .toList();
    }

    private static Location location(Path path) {
        return Locations.open(path.toUri());
    }

    private interface Action {
        void run(Location directory) throws IOException;
    }

    private static void crashAfter(int steps, Path directory, Action action) {
        try {
            action.run(dyingAfter(new AtomicInteger(steps), location(directory)));
        } catch (IOException e) {
            assertThat(e).hasMessage("killed");
        }
    }

    /** The real file system, except that no change after the last allowed one takes place. */
    private static Location dyingAfter(AtomicInteger steps, Location real) {
        return (Location) Proxy.newProxyInstance(
                Location.class.getClassLoader(), new Class<?>[] {Location.class}, (proxy, method, args) -> {
                    if (method.getName().matches("create.*|moveTo|delete.*") && steps.getAndDecrement() <= 0) {
                        throw new IOException("killed");
                    }
                    try {
                        Object result = method.invoke(real, args);
                        if (method.getName().equals("parent")) {
                            return real.parent().map(parent -> dyingAfter(steps, parent));
                        }
                        return result instanceof Location child ? dyingAfter(steps, child) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
