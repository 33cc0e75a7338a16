package dev.ladle.worker.format.sequence;

import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Encoding;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.format.Layouts;
import dev.ladle.worker.format.value.Decoder;
import dev.ladle.worker.format.value.ValueSource;
import dev.ladle.worker.storage.Location;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableUtils;

/** Reads Sqoop's records. The file does not describe them, so without a layout each reads as one binary value. */
public final class SequenceReader implements RowSource {
    private final SequenceRecords records;
    private final DataInputBuffer record = new DataInputBuffer();
    private final Decoder[] decoders;
    private final boolean opaque;

    private SequenceReader(SequenceRecords records, Layout layout) {
        this.records = records;
        Source source = new Source(record);
        decoders = Decoder.all(layout, column -> source);
        opaque = layout.className().isEmpty();
    }

    public static RowSource open(Location file, Layout layout) throws IOException {
        return new SequenceReader(new SequenceRecords(file), layout);
    }

    public static Layout describe(Location file) throws IOException {
        try (SequenceRecords records = new SequenceRecords(file)) {
            return Layouts.found(
                    FileFormat.SEQUENCE,
                    records.compression(),
                    List.of(Layouts.found(records.valueClass(), ColumnType.BINARY, Encoding.BYTES, ZoneOffset.UTC)));
        }
    }

    @Override
    public boolean fill(Batch batch) throws IOException {
        while (!batch.isFull()) {
            byte[] value = records.next();
            if (value == null) {
                break;
            }
            if (opaque) {
                batch.add(value);
                continue;
            }
            record.reset(value, value.length);
            Decoder.readRow(decoders, batch);
            if (record.getPosition() != value.length) {
                throw new IOException("its records are not of this layout");
            }
        }
        return batch.rows() > 0;
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    private record Source(DataInputBuffer in) implements ValueSource {
        @Override
        public boolean next() throws IOException {
            return !in.readBoolean();
        }

        @Override
        public boolean getBoolean() throws IOException {
            return in.readBoolean();
        }

        @Override
        public int getInt() throws IOException {
            return in.readInt();
        }

        @Override
        public long getLong() throws IOException {
            return in.readLong();
        }

        @Override
        public float getFloat() throws IOException {
            return in.readFloat();
        }

        @Override
        public double getDouble() throws IOException {
            return in.readDouble();
        }

        @Override
        public byte[] getBytes() throws IOException {
            return SequenceRecords.exactly(in, in.readInt());
        }

        @Override
        public byte[] getString() throws IOException {
            return SequenceRecords.exactly(in, WritableUtils.readVInt(in));
        }
    }
}
