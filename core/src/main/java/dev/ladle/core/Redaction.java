package dev.ladle.core;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides the passwords that connection strings may hold, in any text that is about to be shown or logged. */
public final class Redaction {
    public static final String MASK = "********";

    private static final String KEY = "[\\w.-]{0,40}(?:password|passwd|pwd|secret|token)\\d?=";

    // Group 1 is what precedes the secret. Each driver family ends a value at its own separator.
    private static final List<Pattern> SECRETS = Stream.of(
                    "([?&]" + KEY + ")[^&\\n]+",
                    "([;:]\\s?" + KEY + ")(?:\\{(?:[^}\\n]|}})*+}|[^;\\n]+)",
                    "([(,]\\s?" + KEY + ")[^,)\\n]+",
                    "(?m)(^[\\w.-]{0,80}(?:password|secret|passphrase)[\\w.-]{0,80}=).+",
                    "(://[^/:@\\s?;(]{0,200}:)(?!\\d+[/?;,])\\S+(?=@)",
                    "(jdbc:oracle:\\w+:[^/@\\s]{1,200}/)\\S+(?=@)")
            .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
            .toList();

    private Redaction() {}

    public static String apply(String text) {
        String redacted = text;
        for (Pattern secret : SECRETS) {
            redacted = secret.matcher(redacted).replaceAll("$1" + MASK);
        }
        return redacted;
    }
}
