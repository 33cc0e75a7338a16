package dev.ladle.worker.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Encoding;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.core.data.Quoting;
import dev.ladle.core.data.TextLayout;
import dev.ladle.core.spec.InputText;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.batch.UnwritableValue;
import dev.ladle.worker.format.Codecs;
import dev.ladle.worker.format.Projection;
import dev.ladle.worker.format.text.TextReader;
import dev.ladle.worker.format.text.TextSpan;
import dev.ladle.worker.target.Dataset.Member;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out how to read files that no manifest describes, from the columns that they are known to hold. */
public final class ForeignFiles {
    /** Enough to tell a reading with a few bad records from one that is wrong. */
    private static final int MAX_MISFITS = 1000;

    private ForeignFiles() {}

    /**
     * Text and sequence files take the expected columns, in order. The others keep their own, except that a plain long
     * holds Sqoop's milliseconds where a date or time is expected.
     *
     * @param expected the layout of a sequence file with the columns in question, and of their text unless flags say otherwise
     */
    public static Member resolve(Member member, Layout expected, InputText flags) {
        Layout layout = member.layout();
        if (member.rows().isPresent()) {
            return member.withLayout(layout.withText(flags.over(layout.text())));
        }
        return switch (layout.format()) {
            case SEQUENCE ->
                member.withLayout(new Layout(
                        FileFormat.SEQUENCE,
                        layout.compression(),
                        expected.table(),
                        expected.className(),
                        expected.slots(),
                        layout.text()));
            case TEXT ->
                bareOrQuoted(
                        member.withLayout(layout.withText(flags.over(expected.text()))
                                .withSlots(expected.slots().stream()
                                        .map(slot ->
                                                new Layout.Slot(slot.column().name(), Encoding.STRING, slot.column()))
                                        .toList())),
                        flags);
            case AVRO, PARQUET, ORC ->
                member.withLayout(layout.withSlots(layout.slots().stream()
                        .map(slot -> asExpected(slot, expected))
                        .toList()));
        };
    }

    /** With no columns to expect, text of this layout is taken to hold strings, as many as its first record has. */
    public static Member alone(Member member, TextLayout text) {
        try {
            return member.rows().isEmpty() && member.layout().format() == FileFormat.TEXT
                    ? member.withLayout(TextReader.describe(member.file(), text))
                    : member;
        } catch (IOException e) {
            throw Dataset.unreadable(member.file(), e);
        }
    }

    private static Layout.Slot asExpected(Layout.Slot slot, Layout expected) {
        int index = Projection.indexOf(slot.name(), expected);
        if (index == Projection.ABSENT) {
            return slot;
        }
        Column column = expected.columns().get(index);
        boolean isTime = column.type().isDated() || column.type() == ColumnType.TIME;
        if (isTime && (slot.encoding() == Encoding.LONG || slot.encoding() == Encoding.MILLIS)) {
            return new Layout.Slot(
                    slot.name(),
                    Encoding.MILLIS,
                    slot.encoding() == Encoding.LONG || column.type() == ColumnType.INSTANT
                            ? slot.column().withType(column.type())
                            : slot.column());
        }
        return column.holdsLargeObjects() && slot.column().type() == column.type()
                ? new Layout.Slot(slot.name(), slot.encoding(), slot.column().withDatabaseType(column.databaseType()))
                : slot;
    }

    /** Sqoop writes quotes bare, and most other programs mean them. Whichever reading fits the columns is taken. */
    private static Member bareOrQuoted(Member quoted, InputText flags) {
        TextLayout text = quoted.layout().text();
        String name = quoted.file().name().toLowerCase(Locale.ROOT);
        if (flags.quote().isPresent()
                || text.quoting() != Quoting.RFC_4180
                || name.endsWith(".csv" + quoted.layout().compression().extension())) {
            return quoted;
        }
        Member bare = quoted.withLayout(quoted.layout()
                .withText(new TextLayout(
                        text.field(),
                        text.line(),
                        Quoting.NEVER,
                        "",
                        text.escape(),
                        text.nullString(),
                        text.nullNonString(),
                        text.spellings())));
        if (!startsAFieldWithAQuote(bare)) {
            return bare;
        }
        int bareMisfits = misfits(bare);
        int quotedMisfits = misfits(quoted);
        if (bareMisfits == quotedMisfits && bareMisfits < MAX_MISFITS) {
            throw LadleException.failed(
                    "%s reads as well with its quotes as part of the values as without.".formatted(quoted.file()),
                    "Say which is meant: --input-optionally-enclosed-by '\"' removes them, and --input-optionally-enclosed-by '\\0' keeps them.");
        }
        return bareMisfits < quotedMisfits ? bare : quoted;
    }

    private static boolean startsAFieldWithAQuote(Member member) {
        TextLayout text = member.layout().text();
        // The last byte of each delimiter, and of a byte-order mark.
        String before = Stream.of(text.field(), text.line(), "\uFEFF")
                .map(character -> new String(character.getBytes(UTF_8), ISO_8859_1))
                .map(bytes -> bytes.substring(bytes.length() - 1))
                .collect(joining());
        try (InputStream in =
                Codecs.decompress(member.layout().compression(), member.file().open())) {
            byte[] block = new byte[64 << 10];
            char previous = before.charAt(0);
            for (int length = in.read(block); length > 0; length = in.read(block)) {
                String view = new String(block, 0, length, ISO_8859_1);
                for (int quote = view.indexOf('"'); quote >= 0; quote = view.indexOf('"', quote + 1)) {
                    if (before.indexOf(quote == 0 ? previous : view.charAt(quote - 1)) >= 0) {
                        return true;
                    }
                }
                previous = view.charAt(length - 1);
            }
            return false;
        } catch (IOException e) {
            throw LadleException.cannot("read " + member.file(), e);
        }
    }

    private static int misfits(Member member) {
        List<Column> columns = member.layout().columns();
        Projection projection = new Projection(
                columns, columns, IntStream.range(0, columns.size()).toArray(), true);
        AtomicInteger misfits = new AtomicInteger();
        Batch batch = new Batch(columns.size());
        Batch scratch = new Batch(columns.size());
        try (RowSource rows = TextReader.open(
                member.file(), member.layout(), TextSpan.WHOLE, (line, reason, values) -> misfits.incrementAndGet())) {
            for (; misfits.get() < MAX_MISFITS && rows.fill(batch); batch.clear()) {
                for (int row = 0; row < batch.rows(); row++) {
                    try {
                        scratch.clear();
                        projection.copyRow(batch, row, scratch);
                    } catch (UnwritableValue misfit) {
                        misfits.incrementAndGet();
                    }
                }
            }
            return Math.min(misfits.get(), MAX_MISFITS);
        } catch (IOException unreadable) {
            return MAX_MISFITS;
        }
    }
}
