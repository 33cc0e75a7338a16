package dev.ladle.worker.run;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.Layout;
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
import dev.ladle.worker.target.PartNames;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/**
 * How and where the splits of a run write their files.
 *
 * @param source the columns as they are read, before any is given another type
 * @param memory how many bytes each file's writer may gather
 */
public record Output(
        URI directory,
        String runId,
        List<Column> source,
        Layout layout,
        FormatSpec format,
        TextSpec text,
        long memory) {
    public static Output of(ImportSpec spec, List<Column> source, Location staging, String runId) {
        long memory = Runtime.getRuntime().maxMemory() / 8 / spec.parallelism().mappers();
        return new Output(staging.uri(), runId, source, Layouts.of(spec, source), spec.format(), spec.text(), memory);
    }

    public Edits edits() {
        return new Edits(source, layout, format, text);
    }

    String fileName(int part) {
        return PartNames.of(part) + layout.format().extension(layout.compression());
    }

    RowWriter open(int part) throws IOException {
        Location staging = Locations.open(directory);
        RowWriter rows = Formats.write(staging.child(fileName(part)), layout, text.allowAmbiguous(), memory);
        return LargeObjects.spilling(
                rows, layout.columns(), format.inlineLobLimit(), staging, "large_obj_" + runId + "_" + part);
    }
}
