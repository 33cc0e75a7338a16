package dev.ladle.core.spec;

import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import java.util.List;
import java.util.Optional;

/** All that one import is asked to do. */
public record ImportSpec(
        ConnectionSpec connection,
        Selection selection,
        Parallelism parallelism,
        Optional<Incremental> incremental,
        TargetSpec target,
        TextSpec text) {

    static final List<OptionGroup> OPTIONS = List.of(
            ConnectionSpec.OPTIONS,
            Selection.OPTIONS,
            Parallelism.OPTIONS,
            Incremental.OPTIONS,
            TargetSpec.OPTIONS,
            TextSpec.OPTIONS,
            HadoopProperties.OPTIONS);

    public static ImportSpec from(Settings settings) {
        return new ImportSpec(
                ConnectionSpec.from(settings),
                Selection.from(settings),
                Parallelism.from(settings),
                Incremental.from(settings),
                TargetSpec.from(settings),
                TextSpec.from(settings));
    }
}
