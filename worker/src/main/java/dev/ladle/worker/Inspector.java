package dev.ladle.worker;

import static java.util.stream.Collectors.joining;

import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Compression;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.core.data.TextLayout;
import dev.ladle.core.option.ValueType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.storage.Location;
import dev.ladle.worker.target.Dataset;
import dev.ladle.worker.target.ForeignFiles;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shows the schema, row count and first rows of a directory or file of any format. */
public final class Inspector {
    private static final int MAX_SHOWN_CHARACTERS = 60;

    private Inspector() {}

    public static void print(Location location, int rowsToShow, ZoneId zone, Consumer<String> out) {
        List<Dataset.Member> members = Dataset.members(location, zone).stream()
                .map(member -> ForeignFiles.alone(member, TextLayout.DEFAULT))
                .toList();
        Map<Layout, List<Dataset.Member>> byLayout = members.stream()
                .collect(Collectors.groupingBy(Dataset.Member::layout, LinkedHashMap::new, Collectors.toList()));
        out.accept("Files:  %,d, of %,d bytes"
                .formatted(
                        members.size(),
                        members.stream().mapToLong(Dataset.Member::bytes).sum()));
        out.accept("Rows:   "
                + members.stream().mapToLong(Dataset.Member::countRows).sum());
        byLayout.forEach((layout, files) -> {
            out.accept("");
            out.accept("Format: " + format(layout)
                    + (byLayout.size() == 1
                            ? ""
                            : ", in %d of the files, from %s"
                                    .formatted(files.size(), files.get(0).file().name())));
            out.accept("Columns:");
            columns(layout).forEach(out);
            List<List<String>> rows = new ArrayList<>(List.of(
                    layout.slots().stream().map(slot -> printable(slot.name())).toList()));
            for (Dataset.Member file : files) {
                if (rows.size() <= rowsToShow) {
                    file.read(batch -> {
                        for (int row = 0; row < batch.rows() && rows.size() <= rowsToShow; row++) {
                            rows.add(show(batch, row, layout));
                        }
                        return rows.size() <= rowsToShow;
                    });
                }
            }
            if (rows.size() > 1) {
                out.accept("First rows:");
                table(rows).forEach(out);
            }
        });
    }

    static String format(Layout layout) {
        TextLayout text = layout.text();
        return layout.format().title()
                + (layout.compression() == Compression.NONE ? "" : ", " + ValueType.spell(layout.compression()))
                + (layout.format() != FileFormat.TEXT
                        ? ""
                        : printable(", fields end in '%s', lines in '%s', quoting %s"
                                .formatted(text.field(), text.line(), ValueType.spell(text.quoting()))));
    }

    static List<String> columns(Layout layout) {
        return table(layout.slots().stream()
                .map(slot -> {
                    Column column = slot.column();
                    String digits = column.type() == ColumnType.DECIMAL && column.precision() > 0
                            ? "(%d,%d)".formatted(column.precision(), column.scale())
                            : "";
                    String stored = layout.format() == FileFormat.TEXT
                                    || slot.encoding()
                                            .name()
                                            .equals(column.type().name())
                            ? ""
                            : " as " + ValueType.spell(slot.encoding());
                    return List.of(
                            printable(slot.name()),
                            ValueType.spell(column.type()) + digits + stored,
                            column.databaseType().isEmpty() ? "" : "from " + printable(column.databaseType()));
                })
                .toList());
    }

    private static List<String> show(Batch batch, int row, Layout layout) {
        return IntStream.range(0, layout.slots().size())
                .mapToObj(column -> {
                    int cell = batch.cell(row, column);
                    if (batch.isNull(cell)) {
                        return "NULL";
                    }
                    String text = layout.slots().get(column).column().type() == ColumnType.BINARY
                            ? "0x"
                                    + HexFormat.of()
                                            .formatHex(
                                                    batch.bytes(),
                                                    batch.start(cell),
                                                    batch.start(cell)
                                                            + Math.min(batch.length(cell), MAX_SHOWN_CHARACTERS))
                            : batch.text(cell);
                    return printable(
                            text.length() > MAX_SHOWN_CHARACTERS
                                    ? text.substring(0, MAX_SHOWN_CHARACTERS - 1) + "…"
                                    : text);
                })
                .toList();
    }

    /** Data must not be able to move a terminal's cursor. */
    private static String printable(String text) {
        return Pattern.compile("\\p{Cc}")
                .matcher(text.replace("\n", "\\n").replace("\t", "\\t"))
                .replaceAll(
                        control -> "\\\\%03o".formatted((int) control.group().charAt(0)));
    }

    private static List<String> table(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> "  " + row.get(column)
                                + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(joining())
                        .stripTrailing())
                .toList();
    }
}
