package dev.ladle.core.data;

import java.util.List;

/**
 * All that is needed to write a kind of file, or to read it back.
 *
 * @param table the table's name, or QueryResult
 * @param className the full name of the record class
 * @param text matters to text files only
 */
public record Layout(
        FileFormat format, Compression compression, String table, String className, List<Slot> slots, TextLayout text) {
    /** A column's place in a file, under a name that the format allows. */
    public record Slot(String name, Encoding encoding, Column column) {}

    public List<Column> columns() {
        return slots.stream().map(Slot::column).toList();
    }
}
