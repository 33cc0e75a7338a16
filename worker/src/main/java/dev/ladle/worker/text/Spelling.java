package dev.ladle.worker.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ladle.core.data.Column;
import dev.ladle.core.spec.TextSpec;
import dev.ladle.worker.batch.Bytes;
import dev.ladle.worker.batch.Moments;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Turns a value from the spelling of a batch into Sqoop's, unless that would damage it. */
@FunctionalInterface
interface Spelling {
    Spelling UNCHANGED = (value, start, length, out) -> out.put(value, start, length);

    void spell(byte[] value, int start, int length, Bytes out);

    /** Empty for the types whose bytes are right as they are. */
    static Optional<Spelling> of(Column column, TextSpec spec) {
        return Optional.ofNullable(
                switch (column.type()) {
                    case INT, LONG, UNSIGNED_LONG, DECIMAL, DATE -> null;
                    case STRING ->
                        spec.hiveReplacement()
                                .map(Spelling::withoutHiveDelimiters)
                                .orElse(null);
                    case BOOLEAN, FLAG -> flag();
                    case FLOAT ->
                        (value, start, length, out) ->
                                out.put(Float.toString(Float.parseFloat(ascii(value, start, length))));
                    case DOUBLE ->
                        (value, start, length, out) ->
                                out.put(Double.toString(Double.parseDouble(ascii(value, start, length))));
                    case MONEY -> Spelling::money;
                    case TIME -> Spelling::time;
                    case TIMESTAMP -> Spelling::timestamp;
                    case INSTANT -> instant(column.zoneId().getRules());
                    case BINARY -> Spelling::hex;
                });
    }

    private static Spelling flag() {
        byte[][] words = {"false".getBytes(US_ASCII), "true".getBytes(US_ASCII)};
        return (value, start, length, out) -> {
            if (length == 1 && value[start] <= '1') {
                out.put(words[value[start] - '0']);
            } else {
                out.put(value, start, length);
            }
        };
    }

    private static void money(byte[] value, int start, int length, Bytes out) {
        BigDecimal exact = new BigDecimal(ascii(value, start, length));
        String rounded = Double.toString(exact.doubleValue());
        out.put(new BigDecimal(rounded).compareTo(exact) == 0 ? rounded : exact.toPlainString());
    }

    /** Sqoop writes whole seconds, which is right only when the fraction is zero. */
    private static void time(byte[] value, int start, int length, Bytes out) {
        int last = start + length - 1;
        while (value[last] == '0') {
            last--;
        }
        out.put(value, start, value[last] == '.' ? last - start : length);
    }

    private static void timestamp(byte[] value, int start, int length, Bytes out) {
        if (Moments.isOrdinary(value, start, length)) {
            clock(value, start, start + length, out);
        } else {
            out.put(value, start, length);
        }
    }

    /** Sqoop writes the clock time alone. The offset stays where the zone would not tell it, as when clocks go back. */
    private static Spelling instant(ZoneRules zone) {
        return (value, start, length, out) -> {
            if (!Moments.isOrdinary(value, start, length)) {
                out.put(value, start, length);
                return;
            }
            int clockEnd = Moments.clockEnd(value, start, length);
            if (clockEnd < start + length) {
                List<ZoneOffset> possible = zone.getValidOffsets(Moments.clock(value, start, length));
                if (possible.size() != 1 || !possible.get(0).equals(Moments.offset(value, clockEnd, start + length))) {
                    out.put(value, start, length);
                    return;
                }
            }
            clock(value, start, clockEnd, out);
        };
    }

    /** As {@link java.sql.Timestamp} prints it: no zeros at the end of the fraction, but at least one digit. */
    private static void clock(byte[] value, int start, int end, Bytes out) {
        int length = end - start;
        while (length > Moments.TIMESTAMP_LENGTH + 2 && value[start + length - 1] == '0') {
            length--;
        }
        out.put(value, start, length);
        if (length == Moments.TIMESTAMP_LENGTH) {
            out.put((byte) '.');
            out.put((byte) '0');
        }
    }

    private static void hex(byte[] value, int start, int length, Bytes out) {
        HexFormat hex = HexFormat.of();
        for (int i = start; i < start + length; i++) {
            if (i > start) {
                out.put((byte) ' ');
            }
            out.put((byte) hex.toHighHexDigit(value[i]));
            out.put((byte) hex.toLowHexDigit(value[i]));
        }
    }

    private static Spelling withoutHiveDelimiters(String replacement) {
        byte[] substitute = replacement.getBytes(UTF_8);
        return (value, start, length, out) -> {
            for (int i = start; i < start + length; i++) {
                if (value[i] == '\n' || value[i] == '\r' || value[i] == 1) {
                    out.put(substitute);
                } else {
                    out.put(value[i]);
                }
            }
        };
    }

    private static String ascii(byte[] value, int start, int length) {
        return new String(value, start, length, ISO_8859_1);
    }
}
