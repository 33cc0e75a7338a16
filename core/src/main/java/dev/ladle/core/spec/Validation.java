package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.List;
import java.util.Optional;

/**
 * What is checked before the commit.
 *
 * @param content whether checksums are compared as well as counts
 * @param onlyLog whether a difference is reported and the import goes on
 */
public record Validation(boolean count, boolean content, boolean onlyLog) {
    public static final Option<Boolean> VALIDATE = Option.toggle(
            "validate", "Count the source's rows in the same snapshot, and commit only if as many were written.");
    public static final Option<Boolean> CONTENT = Option.toggle(
            "validate-content", "Also read the source again and the files back, and compare their checksums.");
    private static final Option<String> VALIDATOR =
            Option.of("validator", sqoopClass("RowCountValidator"), "Sqoop's RowCountValidator.");
    private static final Option<String> THRESHOLD = Option.of(
            "validation-threshold", sqoopClass("AbsoluteValidationThreshold"), "Sqoop's AbsoluteValidationThreshold.");
    private static final Option<String> HANDLER = Option.of(
            "validation-failurehandler",
            sqoopClass("AbortOnFailureHandler", "LogOnFailureHandler"),
            "Sqoop's AbortOnFailureHandler, which is the default, or its LogOnFailureHandler.");

    static final OptionGroup OPTIONS = OptionGroup.of("Validation", VALIDATE, CONTENT, VALIDATOR, THRESHOLD, HANDLER);

    static Validation from(Settings settings) {
        return new Validation(
                settings.has(VALIDATE) || settings.has(CONTENT),
                settings.has(CONTENT),
                settings.find(HANDLER).equals(Optional.of("LogOnFailureHandler")));
    }

    private static ValueType<String> sqoopClass(String... names) {
        return ValueType.of("CLASS", text -> {
            String name = text.replace("org.apache.sqoop.validation.", "");
            if (!List.of(names).contains(name)) {
                throw new IllegalArgumentException("org.apache.sqoop.validation." + String.join(" or ", names));
            }
            return name;
        });
    }
}
