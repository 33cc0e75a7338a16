package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Hadoop's generic options. Those that name files are read when a run starts, and their properties join those of -D.
 */
public record HadoopSpec(Map<String, String> properties, List<String> jars) {
    public static final Option<Map<String, String>> DEFINE =
            Option.of("D", ValueType.PAIRS, "A property of Hadoop or Sqoop. Unknown ones are ignored, as in Sqoop.");
    public static final Option<List<String>> CONF =
            Option.of("conf", ValueType.repeated("FILE"), "An XML file of such properties.");
    public static final Option<String> FS =
            Option.of("fs", ValueType.text("URI"), "The file system of paths that have no scheme.");
    public static final Option<List<String>> LIBJARS = Option.of(
            "libjars", ValueType.repeated("JAR,JAR"), "Jars, or directories of them, in which to find a JDBC driver.");

    static final OptionGroup OPTIONS = OptionGroup.of(
            "Hadoop's generic options, which come first",
            DEFINE,
            CONF,
            FS,
            LIBJARS,
            Option.of("jt", ValueType.text("ADDRESS"), "Splits run in Ladle's own process.", Option.Support.NO_EFFECT),
            Option.of(
                    "files",
                    ValueType.repeated("FILE,FILE"),
                    "Splits run in Ladle's own process.",
                    Option.Support.NO_EFFECT),
            Option.of(
                    "archives",
                    ValueType.repeated("FILE,FILE"),
                    "Splits run in Ladle's own process.",
                    Option.Support.NO_EFFECT));

    /** Properties that would change Sqoop's results in ways that Ladle does not follow. */
    private static final Pattern REFUSED = Pattern.compile(
            "oraoop\\.(?!disabled).*|pgbulkload\\..*|org\\.apache\\.sqoop\\.credentials\\.loader\\.class|mapreduce\\.output\\.basename");

    public static OptionGroup options() {
        return OPTIONS;
    }

    public static HadoopSpec from(Settings settings) {
        Map<String, String> properties =
                new LinkedHashMap<>(settings.find(DEFINE).orElse(Map.of()));
        settings.find(FS).ifPresent(uri -> properties.put("fs.defaultFS", uri.equals("local") ? "file:///" : uri));
        for (Map.Entry<String, String> property : properties.entrySet()) {
            if (REFUSED.matcher(property.getKey()).matches()
                    && !property.getValue().isBlank()) {
                throw settings.problem(
                        DEFINE,
                        "The property %s is not supported, and would change what Sqoop does."
                                .formatted(property.getKey()),
                        "Remove it.");
            }
        }
        return new HadoopSpec(
                Collections.unmodifiableMap(properties), settings.find(LIBJARS).orElse(List.of()));
    }

    public Optional<String> property(String key) {
        return Optional.ofNullable(properties.get(key)).map(String::strip);
    }

    /** As in Hadoop, anything but the opposite word leaves a switch at its default. */
    boolean isOn(String key, boolean byDefault) {
        return property(key)
                        .filter(text -> text.equalsIgnoreCase(Boolean.toString(!byDefault)))
                        .isPresent()
                != byDefault;
    }

    @Override
    public String toString() {
        return properties.keySet().toString(); // The values may be secrets.
    }
}
