package dev.ladle.cli;

import dev.ladle.core.Environment;
import dev.ladle.core.option.Settings;
import dev.ladle.worker.run.Cancellation;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * One use of a command.
 *
 * @param operands the words that are not flags, and all that follows {@code --}
 */
public record Invocation(
        Settings settings,
        List<String> operands,
        Environment environment,
        Terminal terminal,
        Cancellation cancellation) {
    /** Blocks until Ctrl-C or SIGTERM. */
    public void awaitInterruption() throws InterruptedException {
        terminal.flush();
        CountDownLatch interrupted = new CountDownLatch(1);
        cancellation.onCancel(interrupted::countDown);
        interrupted.await();
    }
}
