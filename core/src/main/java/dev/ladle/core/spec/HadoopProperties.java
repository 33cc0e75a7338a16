package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.ValueType;

/** Hadoop's generic options. */
public final class HadoopProperties {
    public static final Option<String> DEFINE =
            Option.of("D", ValueType.text("KEY=VALUE"), "A Hadoop property. None has an effect yet.");

    static final OptionGroup OPTIONS = OptionGroup.of("Hadoop", DEFINE);

    private HadoopProperties() {}
}
