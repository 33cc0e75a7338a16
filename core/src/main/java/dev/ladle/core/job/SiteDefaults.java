package dev.ladle.core.job;

import dev.ladle.core.LadleHome;
import dev.ladle.core.TextFiles;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.Settings;
import dev.ladle.core.spec.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings of {@code $LADLE_HOME/ladle.yaml}, which hold wherever a command or job does not say otherwise. */
public final class SiteDefaults {
    private SiteDefaults() {}

    /** Those at the top of the file count for every tool that has them, and those under a tool's key for that tool. */
    public static Settings of(Tool tool, LadleHome home) {
        Path file = home.root().resolve("ladle.yaml");
        if (!Files.exists(file)) {
            return Settings.NONE;
        }
        List<YamlEntry> general = new ArrayList<>();
        Settings own = Settings.NONE;
        for (YamlEntry entry : YamlEntry.parse(TextFiles.read(file), file.toString())) {
            Optional<Tool> section = Tool.named(entry.key());
            if (section.isEmpty()) {
                general.add(entry);
            } else if (section.get() == tool) {
                own = JobYaml.settings(
                        entry.entries(), tool.options(), "'ladle help %s' lists the options.".formatted(tool));
            }
        }
        List<Option<?>> anyTools = Stream.of(Tool.values())
                .flatMap(any -> any.options().stream())
                .distinct()
                .toList();
        List<Option<?>> known = tool.options();
        return own.over(JobYaml.settings(general, anyTools, "The keys are the options of any tool.")
                .filter(setting -> known.contains(setting.option())));
    }
}
