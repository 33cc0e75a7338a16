package dev.ladle.core.option;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How an option's text becomes a value.
 *
 * @param label stands for the value in help; empty for an option that takes none
 * @param parser throws {@link IllegalArgumentException} with a phrase that says what it takes
 */
public record ValueType<T>(String label, Function<String, T> parser, Trait trait) {
    /** What a front end must know of a value, beyond how to parse it. */
    public enum Trait {
        PLAIN,
        /** Never shown, and stored only encrypted. */
        SECRET,
        /** Separated by commas, or a sequence in YAML. */
        LIST,
        /** The same, and its flag may be repeated. */
        REPEATED,
        /** Lines of KEY=VALUE: a flag that may be repeated, or a mapping in YAML. */
        PAIRS
    }

    public static final ValueType<Boolean> TOGGLE = of("", text -> switch (text.toLowerCase(Locale.ROOT)) {
        case "true", "yes", "on" -> true;
        case "false", "no", "off" -> false;
        default -> throw new IllegalArgumentException("true or false");
    });

    public static final ValueType<String> ANY = of("VALUE", text -> text);

    public static final ValueType<String> SECRET = new ValueType<>("PASSWORD", text -> text, Trait.SECRET);

    public static final ValueType<Duration> DURATION = of("DURATION", text -> {
        Matcher parts = Pattern.compile("(\\d{1,9}) ?([smhd])|0").matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("a duration such as 90s, 15m, 2h or 1d");
        }
        return parts.group(1) == null
                ? Duration.ZERO
                : Duration.parse((parts.group(2).equals("d") ? "P" : "PT") + parts.group(1) + parts.group(2));
    });

    public static final ValueType<Map<String, String>> PAIRS = new ValueType<>(
            "KEY=VALUE",
            text -> {
                Map<String, String> pairs = new LinkedHashMap<>();
                for (String line : text.lines().toList()) {
                    String[] pair = line.split("=", 2);
                    if (pair.length < 2 || pair[0].isBlank()) {
                        throw new IllegalArgumentException("KEY=VALUE");
                    }
                    pairs.put(pair[0].strip(), pair[1]);
                }
                return Collections.unmodifiableMap(pairs);
            },
            Trait.PAIRS);

    public static <T> ValueType<T> of(String label, Function<String, T> parser) {
        return new ValueType<>(label, parser, Trait.PLAIN);
    }

    /** Any text that is not blank. A blank one is nearly always a shell variable that was never set. */
    public static ValueType<String> text(String label) {
        return of(label, text -> {
            if (text.isBlank()) {
                throw new IllegalArgumentException("a value");
            }
            return text;
        });
    }

    public static ValueType<List<String>> names(String label) {
        return new ValueType<>(
                label,
                text -> {
                    List<String> names =
                            Stream.of(text.split(",", -1)).map(String::strip).toList();
                    if (names.contains("")) {
                        throw new IllegalArgumentException("names separated by commas");
                    }
                    return names;
                },
                Trait.LIST);
    }

    public static ValueType<List<String>> repeated(String label) {
        return new ValueType<>(label, names(label).parser(), Trait.REPEATED);
    }

    public static ValueType<Integer> number(int least, int most) {
        return of("N", text -> {
            String digits = text.strip();
            if (!digits.matches("-?\\d{1,18}") || Long.parseLong(digits) < least || Long.parseLong(digits) > most) {
                throw new IllegalArgumentException("a whole number from %d to %d".formatted(least, most));
            }
            return Integer.parseInt(digits);
        });
    }

    public static <E extends Enum<E>> ValueType<E> choice(Class<E> choices) {
        List<String> spellings =
                Stream.of(choices.getEnumConstants()).map(ValueType::spell).toList();
        return of(String.join("|", spellings), text -> {
            int index = spellings.indexOf(text.strip().toLowerCase(Locale.ROOT));
            if (index < 0) {
                throw new IllegalArgumentException(String.join(" or ", spellings));
            }
            return choices.getEnumConstants()[index];
        });
    }

    /** A constant as users type it: {@code PER_SPLIT} is {@code per-split}. */
    public static String spell(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
