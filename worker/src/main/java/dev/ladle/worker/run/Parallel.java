package dev.ladle.worker.run;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.core.LadleException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs work on a thread each. The first failure stops the rest, and no thread outlives the call. */
public final class Parallel {
    private Parallel() {}

    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException, InterruptedException;
    }

    /** Returns the results in order. {@code unblock} frees the threads that an interrupt cannot, such as those on a socket. */
    public static <T> List<T> run(List<Work<T>> work, Runnable unblock) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(work.size());
        CompletionService<T> completed = new ExecutorCompletionService<>(threads);
        try {
            List<Future<T>> futures =
                    work.stream().map(each -> completed.submit(each::run)).toList();
            for (int i = 0; i < futures.size(); i++) {
                completed.take().get();
            }
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (ExecutionException | InterruptedException e) {
            unblock.run();
            if (e.getCause() instanceof IOException io) {
                throw io;
            }
            throw LadleException.of(requireNonNullElse(e.getCause(), e));
        } finally {
            stop(threads);
        }
    }

    // A thread that still ran could write into staging after it was cleared.
    private static void stop(ExecutorService threads) {
        threads.shutdownNow();
        boolean interrupted = false;
        while (!threads.isTerminated()) {
            try {
                threads.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
