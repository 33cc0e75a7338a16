package dev.ladle.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A process that a test has started. Closing it kills it. */
record Launch(Process process, Path out, Path err) implements AutoCloseable {
    /** Waits for the end, and insists on this exit status. */
    Launch exits(int status) {
        int actual = process.onExit().orTimeout(3, TimeUnit.MINUTES).join().exitValue();
        assertThat(actual).as("exit status, after:%n%s%s", stdout(), stderr()).isEqualTo(status);
        assertThat(stdout() + stderr()).doesNotContain(TestDatabase.PASSWORD);
        return this;
    }

    /** Waits until standard output holds the pattern, and returns the match. */
    String awaitOutput(String regex) {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> pattern.matcher(stdout()).find() || !process.isAlive());
        return pattern.matcher(stdout())
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(stderr()))
                .group();
    }

    String stdout() {
        return Sandbox.read(out);
    }

    String stderr() {
        return Sandbox.read(err);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
