package dev.ladle.worker.run;

import dev.ladle.core.data.Column;
import dev.ladle.core.spec.TextSpec;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.storage.Locations;
import dev.ladle.worker.text.TextWriter;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** How and where the splits of a run write their files. */
public record Output(URI directory, List<Column> columns, TextSpec text) {
    RowWriter open(String file) throws IOException {
        return new TextWriter(Locations.open(directory).child(file).create(), columns, text);
    }
}
