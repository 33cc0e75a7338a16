package dev.ladle.metastore;

import dev.ladle.core.job.JobDefinition;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** A job as the metastore holds it. One that cannot be read, say for want of its key, does not hide the others. */
public final class SavedJob {
    private final String name;
    private final Supplier<JobDefinition> definition;
    private final String revision;
    private final Path directory;
    private final boolean fromFile;
    private final Optional<String> lastValue;

    SavedJob(
            String name,
            Supplier<JobDefinition> definition,
            String revision,
            Path directory,
            boolean fromFile,
            Optional<String> lastValue) {
        this.name = name;
        this.definition = definition;
        this.revision = revision;
        this.directory = directory;
        this.fromFile = fromFile;
        this.lastValue = lastValue;
    }

    public String name() {
        return name;
    }

    /** Parses and decrypts the definition, and throws if it cannot. */
    public JobDefinition definition() {
        return definition.get();
    }

    /** Differs whenever the definition does. */
    public String revision() {
        return revision;
    }

    public boolean isFromFileIn(Path jobsDirectory) {
        return fromFile && directory.equals(jobsDirectory);
    }

    /** The last value that a run has saved. */
    public Optional<String> lastValue() {
        return lastValue;
    }
}
