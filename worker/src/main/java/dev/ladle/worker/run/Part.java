package dev.ladle.worker.run;

import dev.ladle.core.run.SplitReport;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.batch.UnwritableValue;
import dev.ladle.worker.format.Edits;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One data file of a run. It comes into being with its first row. */
public final class Part implements Closeable {
    private final Output output;
    private final Edits edits;
    private final int number;
    private final String range;
    private final RunObserver observer;
    private final Instant started = Instant.now();
    private @Nullable RowWriter writer;
    private long rows;

    public Part(Output output, int number, String range, RunObserver observer) {
        this.output = output;
        this.edits = output.edits();
        this.number = number;
        this.range = range;
        this.observer = observer;
    }

    /** Writes a file with no rows, which readers of an empty table still expect. */
    public static SplitReport writeEmpty(Output output, RunObserver observer) throws IOException {
        try (Part part = new Part(output, 0, "no rows", observer)) {
            part.write(new Batch(output.source().size()));
            return part.finish().orElseThrow();
        }
    }

    public void write(Batch batch) throws IOException {
        if (writer == null) {
            writer = output.open(number);
        }
        try {
            edits.apply(batch);
            writer.write(batch);
        } catch (UnwritableValue e) {
            throw e.explain(batch, output.source(), rows, name());
        }
        rows += batch.rows();
        observer.rowsWritten(batch.rows());
    }

    /** Completes the file, if there is one. */
    public Optional<SplitReport> finish() throws IOException {
        if (writer == null) {
            return Optional.empty();
        }
        close();
        SplitReport report = new SplitReport(number, range, name(), rows, started, Instant.now());
        observer.splitFinished(report);
        return Optional.of(report);
    }

    private String name() {
        return output.fileName(number);
    }

    @Override
    public void close() throws IOException {
        RowWriter open = writer;
        writer = null;
        if (open != null) {
            open.close();
        }
    }
}
