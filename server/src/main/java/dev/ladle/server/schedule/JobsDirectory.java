package dev.ladle.server.schedule;

import dev.ladle.core.LadleException;
import dev.ladle.core.LadleHome;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.job.JobFiles;
import dev.ladle.metastore.JobStore;
import dev.ladle.metastore.SavedJob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads a server's job files into the metastore. */
public final class JobsDirectory {
    private static final Logger LOG = LoggerFactory.getLogger(JobsDirectory.class);

    private JobsDirectory() {}

    /**
     * A broken file leaves its job as it was last saved, and a job whose file is gone is no longer scheduled. Neither
     * loses a last value or history. Returns a message for each broken file.
     */
    public static List<String> load(Path directory, JobStore store, LadleHome site) {
        JobFiles.Loaded loaded = JobFiles.load(directory, site);
        List<JobDefinition> jobs = new ArrayList<>(loaded.jobs());
        List<LadleException> problems = new ArrayList<>(loaded.problems());
        for (SavedJob saved : store.all()) {
            if (saved.isFromFileIn(directory) && !loaded.names().contains(saved.name())) {
                try {
                    jobs.add(saved.definition().withoutSchedule());
                } catch (LadleException e) {
                    problems.add(e);
                }
            }
        }
        store.apply(jobs);
        LOG.info("Loaded {} jobs from {}.", loaded.jobs().size(), directory);
        List<String> messages =
                problems.stream().map(LadleException::getMessage).toList();
        messages.forEach(LOG::error);
        return messages;
    }
}
