package dev.ladle.worker.db;

import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Bytes;
import java.util.HexFormat;
import java.util.List;

/** The text that both COPY and LOAD DATA read: tabs between values, \N for NULL, and backslash escapes. */
public final class TabSeparated {
    private TabSeparated() {}

    /** Binary values go in hexadecimal, after {@code hexPrefix}. */
    public static void write(ColumnType[] types, Batch rows, int row, String hexPrefix, Bytes out) {
        byte[] bytes = rows.bytes();
        for (int i = 0, cell = rows.cell(row, 0); i < types.length; i++, cell++) {
            int start = rows.start(cell);
            int end = start + rows.length(cell);
            if (rows.isNull(cell)) {
                out.put((byte) '\\');
                out.put((byte) 'N');
            } else if (types[i] == ColumnType.BINARY) {
                out.put(hexPrefix + HexFormat.of().formatHex(bytes, start, end));
            } else {
                for (int at = types[i] == ColumnType.STRING ? start : end; at < end; at++) {
                    byte next = bytes[at];
                    if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
                        out.put(bytes, start, at - start);
                        out.put((byte) '\\');
                        out.put((byte) (next == '\t' ? 't' : next == '\n' ? 'n' : next == '\r' ? 'r' : next));
                        start = at + 1;
                    }
                }
                out.put(bytes, start, end - start);
            }
            out.put((byte) (i == types.length - 1 ? '\n' : '\t'));
        }
    }

    public static ColumnType[] types(List<Field> fields) {
        return fields.stream().map(Field::type).toArray(ColumnType[]::new);
    }
}
