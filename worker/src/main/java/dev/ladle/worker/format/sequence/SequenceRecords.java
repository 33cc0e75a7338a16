package dev.ladle.worker.format.sequence;

import dev.ladle.core.data.Compression;
import dev.ladle.worker.format.Codecs;
import dev.ladle.worker.storage.Location;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** The values of a SequenceFile as bytes, whether it is plain or compressed by record or by block. */
final class SequenceRecords implements Closeable {
    private final DataInputStream in;
    private final String valueClass;
    private final Compression compression;
    private final boolean blocks;
    private final Deque<byte[]> block = new ArrayDeque<>();

    SequenceRecords(Location file) throws IOException {
        in = new DataInputStream(new BufferedInputStream(file.open(), 64 << 10));
        try {
            in.skipNBytes(SequenceWriter.MAGIC.length());
            Text.skip(in);
            valueClass = Text.readString(in);
            boolean compressed = in.readBoolean();
            blocks = in.readBoolean();
            compression = compressed ? Compression.named(Text.readString(in)) : Compression.NONE;
            for (int metadata = 2 * in.readInt(); metadata > 0; metadata--) {
                Text.skip(in);
            }
            in.skipNBytes(SequenceWriter.SYNC_BYTES);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    String valueClass() {
        return valueClass;
    }

    Compression compression() {
        return compression;
    }

    /** Null after the last. */
    byte @Nullable [] next() throws IOException {
        while (block.isEmpty() && !isAtEnd()) {
            int length = in.readInt();
            if (length != SequenceWriter.SYNC_ESCAPE) {
                int keyLength = in.readInt();
                in.skipNBytes(keyLength);
                return unpack(length - keyLength);
            }
            in.skipNBytes(SequenceWriter.SYNC_BYTES);
            if (blocks) {
                readBlock();
            }
        }
        return block.poll();
    }

    private void readBlock() throws IOException {
        int count = WritableUtils.readVInt(in);
        in.skipNBytes(WritableUtils.readVInt(in)); // The lengths of the keys.
        in.skipNBytes(WritableUtils.readVInt(in)); // The keys.
        DataInputStream lengths = new DataInputStream(new ByteArrayInputStream(unpack(WritableUtils.readVInt(in))));
        InputStream values = new ByteArrayInputStream(unpack(WritableUtils.readVInt(in)));
        for (; count > 0; count--) {
            block.add(exactly(values, WritableUtils.readVInt(lengths)));
        }
    }

    private byte[] unpack(int length) throws IOException {
        byte[] stored = exactly(in, length);
        if (compression == Compression.NONE) {
            return stored;
        }
        try (InputStream unpacked = Codecs.decompress(compression, new ByteArrayInputStream(stored))) {
            return unpacked.readAllBytes();
        }
    }

    /** Grows as it reads, so that a damaged length fails without first taking that much memory. */
    static byte[] exactly(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(Math.max(0, length));
        if (bytes.length != length) {
            throw new EOFException("it is cut short, or its records are not of this layout");
        }
        return bytes;
    }

    private boolean isAtEnd() throws IOException {
        in.mark(1);
        boolean atEnd = in.read() < 0;
        in.reset();
        return atEnd;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
