package dev.ladle.metastore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladle.core.LadleHome;
import dev.ladle.core.data.Watermark;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.job.JobYaml;
import dev.ladle.core.run.Guarantee;
import dev.ladle.core.run.Outcome;
import dev.ladle.core.spec.ConnectionSpec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetastoreTest {
    private static final Outcome OUTCOME = new Outcome(
            URI.create("file:///out"), 3, 30, 1, Guarantee.ONE_CONNECTION, Optional.of(new Watermark("3", "state")));

    @TempDir
    Path home;

    @AutoClose
    Metastore metastore;

    @BeforeEach
    void saveJob() {
        metastore = open(Duration.ZERO);
        metastore.jobs().create(job("orders", "password: canary-1"));
    }

    @Test
    void aDueTimeGetsOneRunAndALateJobDoesNotPileUp() {
        Stream.of(1, 1, 2).forEach(second -> metastore.queue().due("orders", Instant.ofEpochSecond(second)));

        assertThat(runs()).extracting(Run::status).containsExactly(RunStatus.SKIPPED, RunStatus.QUEUED);
    }

    @Test
    void aJobRunsOnceAtATime() {
        IntStream.range(0, 8).forEach(i -> metastore.queue().request("orders"));

        List<Lease> claimed = IntStream.range(0, 8)
                .mapToObj(i ->
                        CompletableFuture.supplyAsync(() -> metastore.queue().claimNext("owner" + i)))
                .toList()
                .stream()
                .flatMap(claim -> claim.join().stream())
                .toList();

        assertThat(claimed).hasSize(1);
        assertThat(metastore.queue().claimNow("orders", "command")).isEmpty();
        assertThatThrownBy(() -> metastore.jobs().delete("orders")).hasMessageContaining("is running");
    }

    @Test
    void theLastValueMovesOnlyWithACommit() {
        Lease failing = metastore.queue().claimNow("orders", "me").orElseThrow();
        metastore.ledger().committing(failing, OUTCOME);
        assertThat(metastore.ledger().endUnlessCommitting(failing, RunStatus.FAILED, "lost"))
                .contains(OUTCOME.target());
        metastore.ledger().rolledBack(failing, RunStatus.FAILED, "lost");
        assertThat(metastore.jobs().watermark("orders")).isEmpty();

        Lease succeeding = metastore.queue().claimNow("orders", "me").orElseThrow();
        metastore.ledger().committing(succeeding, OUTCOME);
        metastore.ledger().committed(succeeding);
        metastore.jobs().apply(List.of(job("orders", "where: id > 0")));

        assertThat(metastore.jobs().watermark("orders")).isEqualTo(OUTCOME.watermark());
        assertThat(runs()).extracting(Run::rows).containsExactly(3L, 0L);
    }

    @Test
    void aRunThatLostItsLeaseCannotCommit() {
        Lease stalled = metastore.queue().claimNow("orders", "paused").orElseThrow();
        try (Metastore later = open(Lease.LENGTH.plusSeconds(1))) {
            assertThat(later.ledger().active()).singleElement().matches(RunLedger.Active::expired);
            later.ledger().endUnlessCommitting(stalled, RunStatus.FAILED, "silent");
        }

        assertThat(metastore.ledger().report(stalled, new RunLedger.Progress(1, List.of(), List.of())))
                .isFalse();
        assertThatThrownBy(() -> metastore.ledger().committing(stalled, OUTCOME))
                .hasMessageContaining("given up");
    }

    @Test
    void aGuestTakesOverWhenTheHostLeaves() {
        try (Metastore guest = open(Duration.ZERO)) {
            assertThat(guest.jobs().all()).hasSize(1);
            metastore.close();

            guest.jobs().create(job("customers", "m: 1"));

            assertThat(guest.jobs().all()).extracting(SavedJob::name).containsExactly("customers", "orders");
        }
    }

    @Test
    void passwordsAreStoredEncrypted() throws IOException {
        assertThat(metastore.jobs().require("orders").definition().settings().require(ConnectionSpec.PASSWORD))
                .isEqualTo("canary-1");
        assertThat(Files.readString(home.resolve("metastore/ladle.mv.db"), ISO_8859_1))
                .contains("jdbc:mysql://db/shop")
                .doesNotContain("canary-1");

        Files.delete(home.resolve("secret.key"));
        assertThatThrownBy(() -> metastore.jobs().require("orders").definition())
                .hasMessageContaining("another key");
    }

    @Test
    void theNewestMigrationIsTheOneThatIsExpected() throws IOException {
        try (Stream<Path> scripts = Files.list(Path.of("src/main/resources/dev/ladle/metastore/migrations"))) {
            assertThat(scripts).hasSize(Migrations.LATEST);
        }
    }

    private Metastore open(Duration ahead) {
        return Metastore.open(new LadleHome(home), Clock.offset(Clock.systemUTC(), ahead));
    }

    private List<Run> runs() {
        return metastore.history().ofJob("orders", Long.MAX_VALUE, 10);
    }

    private JobDefinition job(String name, String option) {
        return JobYaml.parse(
                name,
                "import: {connect: 'jdbc:mysql://db/shop', table: t, " + option + "}",
                name,
                home,
                setting -> setting);
    }
}
