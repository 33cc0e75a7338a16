package dev.ladle.core.spec;

import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.ValueType;
import java.util.Map;

/** Hadoop's generic options. */
public final class HadoopProperties {
    public static final Option<Map<String, String>> DEFINE =
            Option.of("D", ValueType.PAIRS, "A Hadoop property. None has an effect yet.");

    static final OptionGroup OPTIONS = OptionGroup.of("Hadoop", DEFINE);

    private HadoopProperties() {}
}
