package dev.ladle.worker.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a large object is kept.
 *
 * @param file relative to the directory of the record's file
 * @param length in bytes, or in UTF-16 units for text
 */
public record LobReference(String file, long offset, long length) {
    private static final byte[] PREFIX = "externalLob(lf,".getBytes(US_ASCII);
    private static final Pattern SPELLING =
            Pattern.compile("externalLob\\(lf,(_lob/[\\w.-]+),(\\d{1,18}),(\\d{1,10})\\)");

    public static boolean isAt(byte[] value, int start, int length) {
        return length > PREFIX.length && Arrays.equals(value, start, start + PREFIX.length, PREFIX, 0, PREFIX.length);
    }

    /** Takes only files under _lob, so that a data file cannot have another file read. */
    public static LobReference parse(String text) throws IOException {
        Matcher parts = SPELLING.matcher(text);
        if (!parts.matches()) {
            throw new IOException("a reference to a large object is malformed, or leads outside _lob");
        }
        return new LobReference(parts.group(1), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)));
    }

    @Override
    public String toString() {
        return "externalLob(lf," + file + "," + offset + "," + length + ")";
    }
}
