package dev.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void showsTheRateAndTheTimeLeft() {
        assertThat(new Progress(250_000, 1_000_000, Duration.ofSeconds(25)).bar())
                .isEqualTo("[######------------------] 25%, 250,000 rows, 10,000 a second, about 1:15 left");
    }

    @Test
    void promisesNothingOnceTheEstimateIsPassed() {
        assertThat(new Progress(2000, 1000, Duration.ofSeconds(2)).bar()).isEqualTo("2,000 rows, 1,000 a second");
    }
}
