package dev.ladle.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessLockTest {
    @Test
    void hasOneHolderAndLeavesNoFile(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("new/lock");
        try (Closeable unused = ProcessLock.tryAcquire(file).orElseThrow()) {
            assertThat(ProcessLock.tryAcquire(file)).isEmpty();
        }

        assertThat(file).doesNotExist();
        ProcessLock.tryAcquire(file).orElseThrow().close();
    }
}
