package dev.ladle.worker.run;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.Layout;
import dev.ladle.core.option.Settings;
import dev.ladle.core.run.SplitReport;
import dev.ladle.core.spec.FormatSpec;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.TextSpec;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.format.Edits;
import dev.ladle.worker.format.Formats;
import dev.ladle.worker.format.LargeObjects;
import dev.ladle.worker.format.Layouts;
import dev.ladle.worker.storage.Location;
import dev.ladle.worker.storage.Locations;
import dev.ladle.worker.target.Manifest.DataFile;
import dev.ladle.worker.target.PartNames;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/**
 * How and where the files of a run are written.
 *
 * @param source the columns as they are read, before any is given another type
 * @param memory how many bytes each file's writer may gather
 * @param merged whether the rows come from files, and so have had their edits
 */
public record Output(
        URI directory,
        String runId,
        List<Column> source,
        Layout layout,
        FormatSpec format,
        TextSpec text,
        long memory,
        boolean merged) {
    public static Output of(ImportSpec spec, List<Column> source, Location staging, String runId) {
        return new Output(
                staging.uri(),
                runId,
                source,
                Layouts.of(spec, source),
                spec.format(),
                spec.text(),
                memory(spec.parallelism().mappers()),
                false);
    }

    public static Output merging(Layout layout, Location staging, String runId, int writers) {
        return new Output(
                staging.uri(),
                runId,
                layout.columns(),
                layout,
                FormatSpec.from(Settings.NONE),
                new TextSpec(layout.text(), Optional.empty(), false),
                memory(writers),
                true);
    }

    public Output forMerging() {
        return new Output(directory, runId, layout.columns(), layout, format, text, memory, true);
    }

    private static long memory(int writers) {
        return Runtime.getRuntime().maxMemory() / 8 / writers;
    }

    public Edits edits() {
        return new Edits(merged ? List.of() : source, layout, format, text);
    }

    /** The manifest's entry for a finished file. */
    public DataFile describe(SplitReport report) throws IOException {
        Location.Entry file = Locations.open(directory).child(report.file()).stat();
        return new DataFile(file.name(), report.rows(), file.size(), file.modifiedMillis(), "");
    }

    String fileName(int part) {
        return PartNames.of(part, merged) + layout.format().extension(layout.compression());
    }

    RowWriter open(int part) throws IOException {
        Location staging = Locations.open(directory);
        RowWriter rows = Formats.write(staging.child(fileName(part)), layout, text.allowAmbiguous(), memory);
        return LargeObjects.spilling(
                rows,
                layout.columns(),
                format.inlineLobLimit(),
                staging,
                "large_obj_" + runId + "_" + PartNames.of(part, merged));
    }
}
