package dev.ladle.worker.format.text;

import dev.ladle.worker.batch.Bytes;

/** The letters by which mysqldump writes control characters after a backslash. */
final class MysqlEscapes {
    private static final String CHARACTERS = "\0\n\r\032\"'\\";
    private static final String LETTERS = "0nrZ\"'\\";

    private MysqlEscapes() {}

    static void encode(byte[] value, int start, int end, Bytes out) {
        for (int i = start; i < end; i++) {
            int index = CHARACTERS.indexOf(value[i]);
            if (index >= 0) {
                out.put((byte) '\\');
            }
            out.put(index < 0 ? value[i] : (byte) LETTERS.charAt(index));
        }
    }

    static byte decode(byte letter) {
        int index = LETTERS.indexOf(letter);
        return index < 0 ? letter : (byte) CHARACTERS.charAt(index);
    }
}
