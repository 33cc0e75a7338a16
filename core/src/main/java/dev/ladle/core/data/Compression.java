package dev.ladle.core.data;

import java.util.Locale;
import java.util.stream.Stream;

/** A codec, and the extension that it gives a text file. */
public enum Compression {
    NONE(""),
    GZIP(".gz"),
    DEFLATE(".deflate"),
    BZIP2(".bz2"),
    SNAPPY(".snappy"),
    LZ4(".lz4"),
    ZSTD(".zst");

    private static final String HADOOP_PACKAGE = "org.apache.hadoop.io.compress.";

    private final String extension;

    Compression(String extension) {
        this.extension = extension;
    }

    /** By its short name or by Hadoop's class. */
    public static Compression named(String text) {
        return switch (text.strip()
                .replace(HADOOP_PACKAGE, "")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("codec$", "")) {
            case "none", "uncompressed" -> NONE;
            case "gzip" -> GZIP;
            case "deflate", "default", "zlib" -> DEFLATE;
            case "bzip2" -> BZIP2;
            case "snappy" -> SNAPPY;
            case "lz4" -> LZ4;
            case "zstd", "zstandard" -> ZSTD;
            default -> throw new IllegalArgumentException("gzip, deflate, bzip2, snappy, lz4, zstd or none");
        };
    }

    public static Compression ofFile(String name) {
        return Stream.of(values())
                .filter(codec -> codec != NONE && name.endsWith(codec.extension))
                .findFirst()
                .orElse(NONE);
    }

    public String extension() {
        return extension;
    }

    public String hadoopClass() {
        return HADOOP_PACKAGE
                + switch (this) {
                    case NONE -> "PassthroughCodec";
                    case GZIP -> "GzipCodec";
                    case DEFLATE -> "DefaultCodec";
                    case BZIP2 -> "BZip2Codec";
                    case SNAPPY -> "SnappyCodec";
                    case LZ4 -> "Lz4Codec";
                    case ZSTD -> "ZStandardCodec";
                };
    }
}
