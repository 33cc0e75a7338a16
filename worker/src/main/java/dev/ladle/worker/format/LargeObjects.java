package dev.ladle.worker.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.storage.Location;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Moves long values to side files and back. A record then holds a reference, spelled as Sqoop spells it. */
public final class LargeObjects {
    public static final String DIRECTORY = "_lob";

    private LargeObjects() {}

    /** Writes rows with their large objects beyond {@code limit} in side files, whose names start with {@code stem}. */
    public static RowWriter spilling(
            RowWriter rows, List<Column> columns, long limit, Location directory, String stem) {
        int[] large = indexes(columns);
        if (large.length == 0) {
            return rows;
        }
        LobFile blobs = new LobFile(directory, DIRECTORY + "/" + stem + "_b.lob", false);
        LobFile clobs = new LobFile(directory, DIRECTORY + "/" + stem + "_c.lob", true);
        return new RowWriter() {
            @Override
            public void write(Batch batch) throws IOException {
                for (int row = 0; row < batch.rows(); row++) {
                    for (int column : large) {
                        int cell = batch.cell(row, column);
                        // A value that looks like a reference goes too, so that none is ever mistaken for one.
                        if (!batch.isNull(cell)
                                && (batch.length(cell) > limit
                                        || LobReference.isAt(batch.bytes(), batch.start(cell), batch.length(cell)))) {
                            LobFile file = columns.get(column).type() == ColumnType.BINARY ? blobs : clobs;
                            batch.replace(
                                    cell,
                                    file.add(batch.bytes(), batch.start(cell), batch.length(cell))
                                            .toString()
                                            .getBytes(UTF_8));
                        }
                    }
                }
                rows.write(batch);
            }

            @Override
            public void close() throws IOException {
                try (blobs;
                        clobs) {
                    rows.close();
                }
            }
        };
    }

    static RowSource inlined(RowSource rows, List<Column> columns, Location directory) {
        int[] large = indexes(columns);
        if (large.length == 0) {
            return rows;
        }
        return new RowSource() {
            @Override
            public boolean fill(Batch batch) throws IOException {
                batch.limit(1); // Each reference may stand for many megabytes.
                boolean filled = rows.fill(batch);
                for (int cell : filled ? large : new int[0]) {
                    if (!batch.isNull(cell)
                            && LobReference.isAt(batch.bytes(), batch.start(cell), batch.length(cell))) {
                        batch.replace(
                                cell,
                                LobFile.read(
                                        directory,
                                        LobReference.parse(batch.text(cell)),
                                        columns.get(cell).type() != ColumnType.BINARY));
                    }
                }
                return filled;
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    private static int[] indexes(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).holdsLargeObjects())
                .toArray();
    }
}
