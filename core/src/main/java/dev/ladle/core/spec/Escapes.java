package dev.ladle.core.spec;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The backslash escapes that Sqoop reads in delimiters and null markers. */
final class Escapes {
    private static final Pattern UNICODE = Pattern.compile("\\\\\\\\|\\\\u(\\p{XDigit}{4})");

    private Escapes() {}

    /** One character. As in Sqoop, only the first of a longer text counts. */
    static String character(String text) {
        if (text.matches("\\\\0[xX]\\p{XDigit}{1,4}")) {
            return Character.toString(Integer.parseInt(text.substring(3), 16));
        }
        if (text.matches("\\\\0[0-7]{1,5}")) {
            return Character.toString(Integer.parseInt(text.substring(2), 8));
        }
        if (text.matches("\\\\([btnr0\"'\\\\]|u\\p{XDigit}{4})")) {
            return string(text);
        }
        if (text.isEmpty() || (text.startsWith("\\") && text.length() > 1)) {
            throw new IllegalArgumentException("a character, or an escape such as \\t, \\001 or \\0x1f");
        }
        return Character.toString(text.codePointAt(0));
    }

    /**
     * Sqoop pastes a marker into Java source, so {@code \\N} means {@code \N}. Text that is no Java literal, such as
     * {@code \N} itself, means what it says.
     */
    static String string(String text) {
        String decoded = UNICODE.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null
                                ? found.group()
                                : Character.toString(Integer.parseInt(found.group(1), 16))));
        try {
            return decoded.translateEscapes();
        } catch (IllegalArgumentException notALiteral) {
            return text;
        }
    }
}
