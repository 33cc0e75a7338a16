package dev.ladle.worker.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.TextLayout;
import dev.ladle.core.spec.TextSpec;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Bytes;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.batch.UnwritableValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as delimited text. What each column needs is decided before the first row. */
public final class TextWriter implements RowWriter {
    private static final int FLUSH_BYTES = 128 << 10;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Field(
            @Nullable Spelling spelling, @Nullable FieldQuoter quoter, byte[] nullField, byte[] delimiter) {}

    private final OutputStream file;
    private final Field[] fields;
    private final Bytes out = new Bytes(16 << 10);
    private final Bytes spelled = new Bytes(64);

    public TextWriter(OutputStream file, List<Column> columns, TextSpec spec) {
        this.file = file;
        fields = new Field[columns.size()];
        TextLayout layout = spec.layout();
        for (int i = 0; i < fields.length; i++) {
            ColumnType type = columns.get(i).type();
            FieldQuoter quoter = new FieldQuoter(spec, type);
            fields[i] = new Field(
                    Spelling.of(columns.get(i), spec).orElse(null),
                    FieldQuoter.isNeeded(layout, type) ? quoter : null,
                    quoter.nullField(),
                    (i == fields.length - 1 ? layout.line() : layout.field()).getBytes(UTF_8));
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

    private void writeRow(Batch batch, int firstCell) {
        int cell = firstCell;
        try {
            for (Field field : fields) {
                if (batch.isNull(cell)) {
                    out.put(field.nullField);
                } else {
                    writeValue(field, batch.bytes(), batch.start(cell), batch.length(cell));
                }
                out.put(field.delimiter);
                cell++;
            }
        } catch (UnwritableValue e) {
            throw e.at(cell);
        }
    }

    private void writeValue(Field field, byte[] value, int start, int length) {
        if (field.spelling == null && field.quoter == null) {
            out.put(value, start, length);
        } else if (field.spelling == null) {
            requireNonNull(field.quoter).write(value, start, length, out);
        } else if (field.quoter == null) {
            field.spelling.spell(value, start, length, out);
        } else {
            spelled.clear();
            field.spelling.spell(value, start, length, spelled);
            field.quoter.write(spelled.array(), 0, spelled.size(), out);
        }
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
