package dev.ladle.worker.format.parquet;

import dev.ladle.worker.storage.Location;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** Presents Ladle's files to parquet-java, which would otherwise open them through Hadoop. */
final class ParquetFiles {
    private ParquetFiles() {}

    static OutputFile output(OutputStream out) {
        CountingOutputStream counter = new CountingOutputStream(new BufferedOutputStream(out, 64 << 10));
        return new OutputFile() {
            @Override
            public PositionOutputStream create(long blockSize) {
                return new DelegatingPositionOutputStream(counter) {
                    @Override
                    public long getPos() {
                        return counter.getByteCount();
                    }
                };
            }

            @Override
            public PositionOutputStream createOrOverwrite(long blockSize) {
                return create(blockSize);
            }

            @Override
            public boolean supportsBlockSize() {
                return false;
            }

            @Override
            public long defaultBlockSize() {
                return 0;
            }
        };
    }

    static InputFile input(Location file) {
        return new InputFile() {
            @Override
            public long getLength() throws IOException {
                try (SeekableByteChannel channel = file.openSeekable()) {
                    return channel.size();
                }
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                SeekableByteChannel channel = file.openSeekable();
                return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
                    @Override
                    public long getPos() throws IOException {
                        return channel.position();
                    }

                    @Override
                    public void seek(long position) throws IOException {
                        channel.position(position);
                    }
                };
            }

            @Override
            public String toString() {
                return file.name();
            }
        };
    }
}
