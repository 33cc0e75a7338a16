package dev.ladle.worker.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladle.core.Environment;
import dev.ladle.core.data.Watermark;
import dev.ladle.core.option.Setting;
import dev.ladle.core.option.Settings;
import dev.ladle.core.spec.ConnectionSpec;
import dev.ladle.core.spec.Selection;
import dev.ladle.worker.db.Database;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Relations;
import dev.ladle.worker.db.Session;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LateRowsTest {
    private static final Duration WINDOW = Duration.ofMinutes(60);

    /** Rows get their values in order, and commit up to 59 minutes later. Runs come at uneven times. */
    @Property(seed = "1", tries = 60)
    void everyRowThatCommitsWithinTheWindowIsFoundOnce(@ForAll long seed, @ForAll("tables") String columns) {
        Random random = new Random(seed);
        ConnectionSpec spec = ConnectionSpec.from(Settings.of(
                List.of(Setting.of(ConnectionSpec.CONNECT, "jdbc:h2:mem:;INIT=CREATE TABLE t (" + columns + ")"))));
        try (Database database = new Database(spec, Optional.empty(), Environment.ofProcess())) {
            Session session = database.connect();
            Relation table = Relations.open(
                    session,
                    new Selection(
                            new Selection.Table(Optional.empty(), "t"), List.of(), Optional.empty(), Optional.empty()),
                    ZoneOffset.UTC);
            Field check = table.find("c").orElseThrow();
            Map<Integer, List<Integer>> commitsByMinute = new HashMap<>();
            List<String> delivered = new ArrayList<>();
            Optional<Watermark> watermark = Optional.empty();
            int lastId = 0;

            for (int minute = 0; minute <= 400; minute++) {
                for (int i = random.nextInt(3); i > 0 && minute < 340; i--) {
                    lastId += random.nextInt(20) == 0 ? 2 : 1; // Some ids are rolled back.
                    commitsByMinute
                            .computeIfAbsent(
                                    minute + (random.nextInt(6) == 0 ? random.nextInt(60) : 0),
                                    unused -> new ArrayList<>())
                            .add(lastId);
                }
                commitsByMinute
                        .getOrDefault(minute, List.of())
                        .forEach(id -> session.execute("INSERT INTO t (id) VALUES (" + id + ")"));
                String top = session.scalar("SELECT MAX(c) FROM t");
                if (!top.isEmpty() && (random.nextInt(8) == 0 || minute == 400)) {
                    Optional<String> last = watermark.map(Watermark::lastValue);
                    LateRows late =
                            new LateRows(session, table, check, table.primaryKey(session), List.of(), watermark, last);
                    String isNew = last.map(value -> session.dialect().compare(check, ">", value))
                            .orElse("TRUE");
                    delivered.addAll(session.column("SELECT id FROM t WHERE " + isNew + " OR "
                            + late.find(message -> {}).orElse("FALSE")));
                    watermark = Optional.of(late.advance(
                            top, top, Optional.empty(), WINDOW, Instant.EPOCH.plus(Duration.ofMinutes(minute))));
                }
            }

            assertThat(delivered).containsExactlyInAnyOrderElementsOf(session.column("SELECT id FROM t"));
            assertThat(Overlap.decode(watermark.orElseThrow().overlap()).seen().length)
                    .isLessThan(delivered.size() / 2);
        }
    }

    @Provide
    Arbitrary<String> tables() {
        return Arbitraries.of(
                "id INT, c INT AS id NOT NULL PRIMARY KEY",
                "id INT, c INT AS id",
                "id INT PRIMARY KEY, c INT AS id / 7",
                "id INT, c DATE AS DATEADD(DAY, id / 25, DATE '2020-01-01'), k VARCHAR AS 'it''s ' || id NOT NULL, PRIMARY KEY (k, id)");
    }
}
