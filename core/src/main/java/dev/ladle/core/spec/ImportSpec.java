package dev.ladle.core.spec;

import dev.ladle.core.option.Settings;
import java.util.Optional;

/** All that one import is asked to do. */
public record ImportSpec(
        ConnectionSpec connection,
        Selection selection,
        Parallelism parallelism,
        Optional<Incremental> incremental,
        TargetSpec target,
        FormatSpec format,
        TextSpec text,
        InputText input,
        Validation validation,
        RecordClass recordClass) {

    public static ImportSpec from(Settings settings) {
        return new ImportSpec(
                ConnectionSpec.from(settings),
                Selection.from(settings),
                Parallelism.from(settings),
                Incremental.from(settings),
                TargetSpec.from(settings),
                FormatSpec.from(settings),
                TextSpec.from(settings),
                InputText.from(settings),
                Validation.from(settings),
                RecordClass.from(settings));
    }

    /** Code generation describes an import that goes nowhere. */
    public static Settings withoutTarget(Settings settings) {
        return settings.with(TargetSpec.TARGET_DIR, ".");
    }
}
