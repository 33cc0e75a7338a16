package dev.ladle.worker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Compression;
import dev.ladle.core.data.Encoding;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.core.data.Quoting;
import dev.ladle.core.data.TextLayout;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Numbers;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.format.Codecs;
import dev.ladle.worker.format.Layouts;
import dev.ladle.worker.format.LobReference;
import dev.ladle.worker.storage.Location;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads delimited text back into the spelling of a batch. */
public final class TextReader implements RowSource {
    private final RecordScanner scanner;
    private final TextLayout layout;
    private final ColumnType[] types;
    private final byte[][] markers;

    private TextReader(RecordScanner scanner, Layout layout) {
        this.scanner = scanner;
        this.layout = layout.text();
        types = layout.columns().stream().map(Column::type).toArray(ColumnType[]::new);
        markers = Stream.of(types)
                .map(type -> layout.text().nullMarker(type).getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    public static RowSource open(Location file, Layout layout) throws IOException {
        return new TextReader(scan(file, layout), layout);
    }

    private static RecordScanner scan(Location file, Layout layout) throws IOException {
        // In Ladle's own files, a byte-order mark can only be part of the first value.
        return new RecordScanner(
                Codecs.decompress(layout.compression(), file.open()),
                layout.text(),
                layout.className().isEmpty());
    }

    /** Strings, as many as the first record has between its commas. */
    public static Layout describe(Location file) throws IOException {
        Compression compression = Compression.ofFile(file.name());
        try (RecordScanner scanner = scan(file, Layouts.found(FileFormat.TEXT, compression, List.of()))) {
            return Layouts.found(
                    FileFormat.TEXT,
                    compression,
                    IntStream.rangeClosed(1, scanner.next() ? scanner.fieldCount() : 1)
                            .mapToObj(number ->
                                    Layouts.found("c" + number, ColumnType.STRING, Encoding.STRING, ZoneOffset.UTC))
                            .toList());
        }
    }

    @Override
    public boolean fill(Batch batch) throws IOException {
        while (!batch.isFull() && scanner.next()) {
            if (scanner.fieldCount() != types.length) {
                throw new IOException("record %d has %d fields, and not %d"
                        .formatted(scanner.recordNumber(), scanner.fieldCount(), types.length));
            }
            int base = batch.store(scanner.values().array(), scanner.values().size());
            for (int i = 0; i < types.length; i++) {
                addField(batch, i, base + scanner.start(i), scanner.length(i));
            }
        }
        return batch.rows() > 0;
    }

    private void addField(Batch batch, int index, int start, int length) throws IOException {
        byte[] bytes = batch.bytes();
        ColumnType type = types[index];
        boolean mayBeNull = !scanner.wasQuoted(index) || layout.quoting() == Quoting.ALWAYS;
        if (mayBeNull && Arrays.equals(bytes, start, start + length, markers[index], 0, markers[index].length)) {
            batch.addNull();
        } else if (type == ColumnType.BOOLEAN || type == ColumnType.FLAG) {
            String word = new String(bytes, start, length, UTF_8);
            batch.addText(
                    word.equals(layout.spellings().trueWord())
                            ? "1"
                            : word.equals(layout.spellings().falseWord()) ? "0" : word);
        } else if (type == ColumnType.BINARY && !LobReference.isAt(bytes, start, length)) {
            batch.add(unhex(Numbers.ascii(bytes, start, length)));
        } else {
            batch.addSlice(start, length);
        }
    }

    private byte[] unhex(String text) throws IOException {
        try {
            return text.startsWith("\\x")
                    ? HexFormat.of().parseHex(text, 2, text.length())
                    : HexFormat.ofDelimiter(" ").parseHex(text.equals("\"\"") ? "" : text);
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    "record %d has a binary value that is not hexadecimal".formatted(scanner.recordNumber()), e);
        }
    }

    @Override
    public void close() throws IOException {
        scanner.close();
    }
}
