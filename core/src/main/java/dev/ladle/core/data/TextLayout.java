package dev.ladle.core.data;

/** All that a reader of delimited text must know. Each delimiter is one character; quote and escape may be empty. */
public record TextLayout(
        String field,
        String line,
        Quoting quoting,
        String quote,
        String escape,
        String nullString,
        String nullNonString) {
    public String nullMarker(ColumnType type) {
        return type == ColumnType.STRING ? nullString : nullNonString;
    }
}
