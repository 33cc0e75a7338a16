package dev.ladle.core.job;

import dev.ladle.core.LadleException;
import dev.ladle.core.LadleHome;
import dev.ladle.core.option.Settings;
import dev.ladle.core.spec.Tool;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A tool and its options under a name.
 *
 * @param timezone the zone of the schedule, and of the instants in the data
 * @param directory where relative local paths start, whichever process runs the job
 */
public record JobDefinition(
        String name, Optional<Schedule> schedule, ZoneId timezone, Path directory, Tool tool, Settings settings) {
    private static final Pattern NAME = Pattern.compile("(?![-. ])[^/\\\\\\p{Cntrl}]{1,128}(?<! )");

    public JobDefinition {
        if (!NAME.matcher(name).matches()) {
            throw LadleException.invalid(
                    "'%s' cannot be the name of a job.".formatted(name),
                    "Use up to 128 characters, with no slash, and no dot, dash or space at the start.");
        }
    }

    /** Throws unless the settings, with the site's defaults, make a sound command. */
    public JobDefinition checked(LadleHome site) {
        tool.check(settings.over(SiteDefaults.of(tool, site)));
        return this;
    }

    public JobDefinition withSettings(Settings others) {
        return new JobDefinition(name, schedule, timezone, directory, tool, others);
    }

    public JobDefinition withoutSchedule() {
        return new JobDefinition(name, Optional.empty(), timezone, directory, tool, settings);
    }

    /** The first due time after {@code time}, if there is one. */
    public Optional<Instant> nextDue(Instant time) {
        return schedule.flatMap(when -> when.next(time, timezone));
    }
}
