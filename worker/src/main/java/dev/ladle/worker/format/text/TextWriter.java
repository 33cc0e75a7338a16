package dev.ladle.worker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.TextLayout;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Bytes;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.batch.UnwritableValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes rows as delimited text. What each column needs is decided before the first row. */
public final class TextWriter implements RowWriter {
    private static final int FLUSH_BYTES = 128 << 10;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Field(
            boolean passesThrough,
            Spelling spelling,
            @Nullable FieldQuoter quoter,
            byte[] nullField,
            byte[] delimiter) {}

    private final OutputStream file;
    private final Field[] fields;
    private final Bytes out = new Bytes(16 << 10);
    private final Bytes spelled = new Bytes(64);

    public TextWriter(OutputStream file, List<Column> columns, TextLayout layout, boolean allowAmbiguous) {
        this.file = file;
        fields = new Field[columns.size()];

        for (int i = 0; i < fields.length; i++) {
            ColumnType type = columns.get(i).type();
            FieldQuoter quoter = new FieldQuoter(layout, type, allowAmbiguous);
            Optional<Spelling> spelling = Spelling.of(columns.get(i), layout.spellings());
            byte[] delimiter = (i == fields.length - 1 ? layout.line() : layout.field()).getBytes(UTF_8);
            fields[i] = new Field(
                    spelling.isEmpty() && delimiter.length == 1,
                    spelling.orElse(Spelling.UNCHANGED),
                    FieldQuoter.isNeeded(layout, type) ? quoter : null,
                    quoter.nullField(),
                    delimiter);
        }
    }

    @Override
    public void write(Batch batch) throws IOException {
        for (int row = 0, rows = batch.rows(); row < rows; row++) {
            writeRow(batch, batch.cell(row, 0));
        }
        if (out.size() >= FLUSH_BYTES) {
            flush();
        }
    }

    /** Neighbours that need no change get their delimiters where they lie, and are copied in one piece. */
    private void writeRow(Batch batch, int firstCell) {
        byte[] bytes = batch.bytes();
        int pendingStart = 0;
        int pendingEnd = 0;
        for (int i = 0; i < fields.length; i++) {
            Field field = fields[i];
            int cell = firstCell + i;
            int start = batch.start(cell);
            int length = batch.length(cell);
            boolean unchanged = field.passesThrough
                    && !batch.isNull(cell)
                    && (field.quoter == null || field.quoter.isPlain(bytes, start, length));
            if (!unchanged || start != pendingEnd) {
                out.put(bytes, pendingStart, pendingEnd - pendingStart);
                pendingStart = start;
                pendingEnd = start;
            }
            if (unchanged) {
                bytes[start + length] = field.delimiter[0];
                pendingEnd += length + 1;
            } else {
                rewrite(field, batch, cell);
            }
        }
        out.put(bytes, pendingStart, pendingEnd - pendingStart);
    }

    private void rewrite(Field field, Batch batch, int cell) {
        try {
            if (batch.isNull(cell)) {
                out.put(field.nullField);
            } else if (field.quoter == null) {
                field.spelling.spell(batch.bytes(), batch.start(cell), batch.length(cell), out);
            } else {
                spelled.clear();
                field.spelling.spell(batch.bytes(), batch.start(cell), batch.length(cell), spelled);
                field.quoter.write(spelled.array(), 0, spelled.size(), out);
            }
        } catch (UnwritableValue e) {
            throw e.at(cell);
        }
        out.put(field.delimiter);
    }

    private void flush() throws IOException {
        file.write(out.array(), 0, out.size());
        out.clear();
    }

    @Override
    public void close() throws IOException {
        try (file) {
            flush();
        }
    }
}
