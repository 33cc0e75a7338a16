package dev.ladle.server;

import dev.ladle.core.LadleException;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.job.JobYaml;
import dev.ladle.core.job.Schedule;
import dev.ladle.core.option.Setting;
import dev.ladle.metastore.SavedJob;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A job as the API and the dashboard show it.
 *
 * @param definition its YAML, with passwords hidden
 * @param problem why the definition cannot be read, if it cannot
 */
public record JobView(
        String name,
        @Nullable String schedule,
        @Nullable Instant nextDueAt,
        @Nullable String lastValue,
        @Nullable String definition,
        @Nullable String problem) {

    static JobView of(SavedJob saved) {
        String lastValue = saved.lastValue().orElse(null);
        try {
            JobDefinition job = saved.definition();
            return new JobView(
                    job.name(),
                    job.schedule().map(Schedule::toString).orElse(null),
                    job.nextDue(Instant.now()).orElse(null),
                    lastValue,
                    JobYaml.format(job, Setting::shown),
                    null);
        } catch (LadleException e) {
            return new JobView(saved.name(), null, null, lastValue, null, e.getMessage());
        }
    }
}
