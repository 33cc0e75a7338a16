package dev.ladle.worker.format.sequence;

import dev.ladle.core.data.Compression;
import dev.ladle.core.data.Layout;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.RowWriter;
import dev.ladle.worker.format.Codecs;
import dev.ladle.worker.format.value.Encoder;
import dev.ladle.worker.format.value.ValueSink;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/** A record's key is its number in the file. With a codec, records are compressed in blocks, as Sqoop's are. */
public final class SequenceWriter implements RowWriter {
    static final String MAGIC = "SEQ\6";
    static final int SYNC_ESCAPE = -1;
    static final int SYNC_BYTES = 16;

    private static final int SYNC_EVERY_BYTES = 100 << 10;
    private static final int BLOCK_BYTES = 1_000_000;

    private final DataOutputStream out;
    private final Compression compression;
    private final byte[] sync = new byte[SYNC_BYTES];
    private final DataOutputBuffer keyLengths = new DataOutputBuffer();
    private final DataOutputBuffer keys = new DataOutputBuffer();
    private final DataOutputBuffer valueLengths = new DataOutputBuffer();
    private final DataOutputBuffer values = new DataOutputBuffer();
    private final Encoder[] encoders;
    private long key;
    private long sinceSync;

    private SequenceWriter(OutputStream file, Layout layout) {
        out = new DataOutputStream(new BufferedOutputStream(file, 64 << 10));
        compression = layout.compression();
        Sink sink = new Sink(values);
        encoders = Encoder.all(layout, column -> sink);
        ThreadLocalRandom.current().nextBytes(sync);
    }

    public static RowWriter open(OutputStream file, Layout layout) throws IOException {
        SequenceWriter writer = new SequenceWriter(file, layout);
        writer.writeHeader(layout.className());
        return writer;
    }

    private void writeHeader(String valueClass) throws IOException {
        boolean compressed = compression != Compression.NONE;
        out.writeBytes(MAGIC);
        Text.writeString(out, "org.apache.hadoop.io.LongWritable");
        Text.writeString(out, valueClass);
        out.writeBoolean(compressed);
        out.writeBoolean(compressed); // In blocks.
        if (compressed) {
            Text.writeString(out, compression.hadoopClass());
        }
        out.writeInt(0); // No metadata.
        out.write(sync);
    }

    @Override
    public void write(Batch batch) throws IOException {
        for (int row = 0, rows = batch.rows(); row < rows; row++) {
            int before = values.getLength();
            Encoder.writeRow(encoders, batch, row);
            if (compression == Compression.NONE) {
                writeRecord();
            } else {
                addToBlock(values.getLength() - before);
            }
        }
    }

    private void writeRecord() throws IOException {
        if (sinceSync >= SYNC_EVERY_BYTES) {
            writeSync();
        }
        sinceSync += values.getLength();
        out.writeInt(Long.BYTES + values.getLength());
        out.writeInt(Long.BYTES);
        out.writeLong(key++);
        values.writeTo(out);
        values.reset();
    }

    private void addToBlock(int valueLength) throws IOException {
        WritableUtils.writeVInt(keyLengths, Long.BYTES);
        keys.writeLong(key++);
        WritableUtils.writeVInt(valueLengths, valueLength);
        if (values.getLength() >= BLOCK_BYTES) {
            writeBlock();
        }
    }

    private void writeBlock() throws IOException {
        writeSync();
        WritableUtils.writeVInt(out, keys.getLength() / Long.BYTES);
        for (DataOutputBuffer section : List.of(keyLengths, keys, valueLengths, values)) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream packing = Codecs.compress(compression, packed)) {
                section.writeTo(packing);
            }
            WritableUtils.writeVInt(out, packed.size());
            packed.writeTo(out);
            section.reset();
        }
    }

    private void writeSync() throws IOException {
        out.writeInt(SYNC_ESCAPE);
        out.write(sync);
        sinceSync = 0;
    }

    @Override
    public void close() throws IOException {
        try (out) {
            if (keys.getLength() > 0) {
                writeBlock();
            }
        }
    }

    private record Sink(DataOutputBuffer out) implements ValueSink {
        @Override
        public void putNull() throws IOException {
            out.writeBoolean(true);
        }

        @Override
        public void beginValue() throws IOException {
            out.writeBoolean(false);
        }

        @Override
        public void putBoolean(boolean value) throws IOException {
            out.writeBoolean(value);
        }

        @Override
        public void putInt(int value) throws IOException {
            out.writeInt(value);
        }

        @Override
        public void putLong(long value) throws IOException {
            out.writeLong(value);
        }

        @Override
        public void putFloat(float value) throws IOException {
            out.writeFloat(value);
        }

        @Override
        public void putDouble(double value) throws IOException {
            out.writeDouble(value);
        }

        @Override
        public void putBytes(byte[] value, int start, int length) throws IOException {
            out.writeInt(length);
            out.write(value, start, length);
        }

        @Override
        public void putString(byte[] value, int start, int length) throws IOException {
            WritableUtils.writeVInt(out, length);
            out.write(value, start, length);
        }
    }
}
