package dev.ladle.worker.storage;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A file that is on the disk once it is closed. It is flushed in the background as it grows, so closing is quick. */
final class DurableOutput extends OutputStream {
    private static final long FLUSH_EVERY_BYTES = 16 << 20;

    private final FileChannel file;
    private CompletableFuture<?> flushing = CompletableFuture.completedFuture(null);
    private long unflushed;

    DurableOutput(FileChannel file) {
        this.file = file;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(bytes, start, length);
        while (rest.hasRemaining()) {
            unflushed += file.write(rest);
        }
        if (unflushed >= FLUSH_EVERY_BYTES && flushing.isDone()) {
            unflushed = 0;
            // Chained, so that a failure is kept for close: the system reports it only once.
            flushing = flushing.thenRunAsync(this::flushToDisk);
        }
    }

    private void flushToDisk() {
        try {
            file.force(false);
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (file.isOpen()) {
            try (file) {
                flushing.join();
                file.force(true);
            } catch (CompletionException e) {
                throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
            }
        }
    }
}
