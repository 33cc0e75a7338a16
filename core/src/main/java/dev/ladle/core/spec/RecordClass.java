package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.Optional;
import javax.lang.model.SourceVersion;

/**
 * The Java class of a table's records. An import needs only its name, which goes into Avro and sequence files.
 *
 * @param jarFile a jar from an earlier code generation, which the import must agree with
 */
public record RecordClass(
        Optional<String> className,
        Optional<String> packageName,
        Optional<String> sourceDirectory,
        Optional<String> jarDirectory,
        Optional<String> jarFile) {
    private static final ValueType<String> JAVA_NAME = ValueType.of("NAME", text -> {
        if (!SourceVersion.isName(text)) {
            throw new IllegalArgumentException("a Java name such as com.example.Orders");
        }
        return text;
    });

    public static final Option<String> CLASS_NAME = Option.of(
                    "class-name", JAVA_NAME, "The record class's full name. Default: the table's name.")
            .decides("class");
    public static final Option<String> PACKAGE_NAME = Option.of(
                    "package-name", JAVA_NAME, "The package of the class that is named after the table.")
            .decides("class");
    public static final Option<String> OUTDIR = Option.of(
                    "outdir", ValueType.text("DIR"), "Where to write the class's source, and an Avro import's schema.")
            .shownAs("codegen.output.dir");
    public static final Option<String> BINDIR = Option.of(
                    "bindir", ValueType.text("DIR"), "Where to write the class and its jar.")
            .shownAs("codegen.compile.dir");
    public static final Option<String> JAR_FILE = Option.of(
            "jar-file",
            ValueType.text("JAR"),
            "A jar from Ladle's codegen. The import checks that its delimiters are those given.");

    static final OptionGroup OPTIONS =
            OptionGroup.of("Record class", CLASS_NAME, PACKAGE_NAME, OUTDIR, BINDIR, JAR_FILE);

    static RecordClass from(Settings settings) {
        settings.needs(JAR_FILE, CLASS_NAME);
        return new RecordClass(
                settings.find(CLASS_NAME),
                settings.find(PACKAGE_NAME),
                settings.find(OUTDIR),
                settings.find(BINDIR),
                settings.find(JAR_FILE));
    }
}
