package dev.ladle.worker.merge;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lowest and highest key of a file, as {@link Keys} spells them. The manifest keeps it, with the key's columns. */
final class KeyRange {
    private static final int MAX_STORED_BYTES = 200;

    private byte @Nullable [] low;
    private byte @Nullable [] high;

    static KeyRange empty() {
        return new KeyRange();
    }

    /** Unknown unless it was stored for this same key. */
    static KeyRange parse(String text, List<String> key) {
        KeyRange range = new KeyRange();
        String[] parts = text.split(" ", 3);
        if (parts.length == 3 && parts[2].equals(String.join(",", key))) {
            range.add(HexFormat.of().parseHex(parts[0]));
            range.add(HexFormat.of().parseHex(parts[1]));
        }
        return range;
    }

    String format(List<String> key) {
        return low == null || high == null || low.length + high.length > MAX_STORED_BYTES
                ? ""
                : HexFormat.of().formatHex(low) + " " + HexFormat.of().formatHex(high) + " " + String.join(",", key);
    }

    boolean isKnown() {
        return low != null;
    }

    boolean holds(byte[] key) {
        return Arrays.compareUnsigned(low, key) <= 0 && Arrays.compareUnsigned(key, high) <= 0;
    }

    void add(byte[] key) {
        if (low == null || Arrays.compareUnsigned(key, low) < 0) {
            low = key;
        }
        if (high == null || Arrays.compareUnsigned(key, high) > 0) {
            high = key;
        }
    }
}
