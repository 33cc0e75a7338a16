package dev.ladle.worker.run;

import dev.ladle.core.run.SplitReport;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.db.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs splits in this process, on a thread for each connection. The connections take the splits in turn. */
public final class LocalRunner {
    private LocalRunner() {}

    public static List<SplitReport> run(
            List<Split> splits, List<Session> readers, Output output, Throttle throttle, RunContext context)
            throws IOException {
        Queue<Split> waiting = new ConcurrentLinkedQueue<>(splits);
        List<Parallel.Work<List<SplitReport>>> work = new ArrayList<>();
        for (Session reader : readers) {
            work.add(() -> {
                List<SplitReport> reports = new ArrayList<>();
                for (Split split = waiting.poll(); split != null; split = waiting.poll()) {
                    try (RowSource source =
                            throttle.pace(reader.stream(split.sql(), output.source()), context.cancellation())) {
                        reports.addAll(new SplitTask(split, output, context.observer()).run(source));
                    }
                }
                return reports;
            });
        }
        return Parallel.run(work, () -> readers.forEach(Session::abort)).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(SplitReport::number))
                .toList();
    }
}
