package dev.ladle.worker.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ladle.core.LadleException;
import dev.ladle.core.Suggestions;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.Epochs;
import dev.ladle.worker.batch.Moments;
import dev.ladle.worker.batch.Numbers;
import dev.ladle.worker.batch.UnwritableValue;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Gives columns the types that --map-column-java names. A value that the new type would change fails the run. */
public final class Retyping {
    private Retyping() {}

    static List<Column> apply(List<Column> columns, Map<String, ColumnType> javaTypes) {
        List<Column> mapped = new ArrayList<>(columns);
        javaTypes.forEach((name, type) -> {
            int[] found = indexes(columns, column -> column.name().equals(name));
            if (found.length == 0) {
                found = indexes(
                        columns,
                        column -> column.name().equalsIgnoreCase(name)
                                || Names.java(column.name()).equals(name));
            }
            if (found.length == 0) {
                List<String> names = columns.stream().map(Column::name).toList();
                throw LadleException.failed(
                        "--map-column-java names %s, which is not among the columns.".formatted(name),
                        Suggestions.didYouMean(name, names, "They are " + String.join(", ", names) + "."));
            }
            IntStream.of(found).forEach(i -> mapped.set(i, retyped(columns.get(i), type)));
        });
        return mapped;
    }

    private static int[] indexes(List<Column> columns, Predicate<Column> test) {
        return IntStream.range(0, columns.size())
                .filter(i -> test.test(columns.get(i)))
                .toArray();
    }

    private static Column retyped(Column column, ColumnType type) {
        if (column.type() == type || (column.type() == ColumnType.INSTANT && type == ColumnType.TIMESTAMP)) {
            return type == ColumnType.STRING || type == ColumnType.BINARY
                    ? column.withDatabaseType("")
                    : column; // No longer a large object.
        }
        boolean keepsDigits =
                type == ColumnType.DECIMAL && (column.type().isInteger() || column.type() == ColumnType.MONEY);
        Column plain = column.withType(type).withDatabaseType("");
        return keepsDigits
                ? plain.withDigits(Math.max(column.precision(), 20), column.scale())
                : plain.withDigits(0, column.type().isDated() ? column.scale() : 0);
    }

    /** Respells the values of a column whose type has changed. */
    static CellEdit conversion(Column from, Column to) {
        return (batch, cell) -> {
            try {
                batch.replace(cell, convert(batch, cell, from, to.type()));
            } catch (ArithmeticException | NumberFormatException | DateTimeException | CharacterCodingException e) {
                throw new UnwritableValue(
                        "does not fit the type that --map-column-java gives it",
                        "Give it another type, such as String.");
            }
        };
    }

    private static byte[] convert(Batch batch, int cell, Column from, ColumnType to) throws CharacterCodingException {
        byte[] bytes = Arrays.copyOfRange(batch.bytes(), batch.start(cell), batch.start(cell) + batch.length(cell));
        if (to == ColumnType.BINARY) {
            return bytes;
        }
        String text = from.databaseType().equals("bytea")
                ? "\\x" + HexFormat.of().formatHex(bytes)
                : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        if (from.type() == ColumnType.FLOAT) {
            text = Numbers.shortestFloat(text);
        }
        return (switch (to) {
                    case STRING, BINARY -> asString(text, bytes, from);
                    case INT -> Integer.toString(new BigDecimal(text.strip()).intValueExact());
                    case LONG, UNSIGNED_LONG -> Long.toString(new BigDecimal(text.strip()).longValueExact());
                    case DECIMAL, MONEY -> new BigDecimal(text.strip()).toPlainString();
                    case FLOAT, DOUBLE ->
                        text.matches("NaN|-?Infinity") ? text : new BigDecimal(text.strip()).toString();
                    case BOOLEAN, FLAG -> asBoolean(text.strip());
                    case DATE, TIMESTAMP, INSTANT ->
                        Epochs.spell(
                                Moments.parse(text.strip(), ZoneOffset.UTC)
                                        .orElseThrow(() -> new DateTimeException(""))
                                        .toLocalDateTime(),
                                to);
                    case TIME ->
                        DateTimeFormatter.ISO_LOCAL_TIME.format(
                                from.type().isDated()
                                        ? Epochs.clock(bytes, 0, bytes.length).toLocalTime()
                                        : LocalTime.parse(text.strip()));
                })
                .getBytes(UTF_8);
    }

    /** What the driver's getString gives, which is what Sqoop writes. */
    private static String asString(String text, byte[] bytes, Column from) {
        if (from.databaseType().equals("bool")) {
            return text.equals("1") ? "t" : "f";
        }
        boolean offsetWasAdded =
                from.type() == ColumnType.INSTANT && from.databaseType().equals("TIMESTAMP");
        return offsetWasAdded
                ? text.substring(
                        0,
                        Moments.withoutImpliedOffset(
                                bytes, 0, bytes.length, from.zoneId().getRules()))
                : text;
    }

    private static String asBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "t", "true", "y", "yes" -> "1";
            case "0", "f", "false", "n", "no" -> "0";
            default -> throw new NumberFormatException();
        };
    }
}
