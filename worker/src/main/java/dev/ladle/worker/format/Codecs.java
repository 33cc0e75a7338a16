package dev.ladle.worker.format;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.ladle.core.data.Compression;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Compressed streams in the framing of Hadoop's codecs, with no need of Hadoop's native library. */
public final class Codecs {
    private static final int BUFFER = 64 << 10;

    private Codecs() {}

    public static OutputStream compress(Compression codec, OutputStream out) throws IOException {
        return codec == Compression.NONE ? out : Libraries.compress(codec, new BufferedOutputStream(out, BUFFER));
    }

    public static InputStream decompress(Compression codec, InputStream in) throws IOException {
        return codec == Compression.NONE ? in : Libraries.decompress(codec, new BufferedInputStream(in, BUFFER));
    }

    /** Apart, so that plain files load none of them. */
    private static final class Libraries {
        static OutputStream compress(Compression codec, OutputStream out) throws IOException {
            return switch (codec) {
                case NONE -> out;
                case GZIP -> new GZIPOutputStream(out, BUFFER);
                case DEFLATE -> new DeflaterOutputStream(out);
                case BZIP2 -> new BZip2CompressorOutputStream(out);
                case SNAPPY -> new SnappyHadoopStreams().createOutputStream(out);
                case LZ4 -> new Lz4HadoopStreams().createOutputStream(out);
                case ZSTD -> new ZstdOutputStreamNoFinalizer(out);
            };
        }

        static InputStream decompress(Compression codec, InputStream in) throws IOException {
            return switch (codec) {
                case NONE -> in;
                case GZIP -> new GZIPInputStream(in, BUFFER);
                case DEFLATE -> new InflaterInputStream(in);
                case BZIP2 -> new BZip2CompressorInputStream(in, true);
                case SNAPPY -> new SnappyHadoopStreams().createInputStream(in);
                case LZ4 -> new Lz4HadoopStreams().createInputStream(in);
                case ZSTD -> new ZstdInputStreamNoFinalizer(in);
            };
        }
    }
}
