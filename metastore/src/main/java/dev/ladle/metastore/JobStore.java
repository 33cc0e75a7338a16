package dev.ladle.metastore;

import dev.ladle.core.LadleException;
import dev.ladle.core.Suggestions;
import dev.ladle.core.data.Watermark;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.job.JobYaml;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** Saved jobs and their last values. */
public final class JobStore {
    private static final String SELECT =
            "SELECT j.*, v.last_value FROM ladle_job j LEFT JOIN ladle_last_value v ON v.job = j.name ";

    private final Transactions transactions;
    private final SecretBox secrets;

    JobStore(Transactions transactions, SecretBox secrets) {
        this.transactions = transactions;
        this.secrets = secrets;
    }

    /** Saves a job that was given as flags, unless its name is taken. */
    public void create(JobDefinition job) {
        String yaml = JobYaml.format(job, secrets::seal);
        AtomicBoolean wasFree = new AtomicBoolean();
        transactions.durably(handle -> {
            // A repeated transaction may find the job that its own first try has committed.
            if (lock(handle, job.name()) && !(wasFree.get() && holds(handle, job.name(), yaml))) {
                throw LadleException.failed(
                        "A job named %s exists already.".formatted(job.name()),
                        "Choose another name, or delete it with --delete.");
            }
            wasFree.set(true);
            return write(handle, job, yaml, false);
        });
    }

    private static boolean holds(Handle handle, String name, String yaml) {
        return handle.select("SELECT definition FROM ladle_job WHERE name = ?", name)
                .mapTo(String.class)
                .one()
                .equals(yaml);
    }

    /** Saves jobs that were read from files, all or none. Those that exist keep their last value and history. */
    public void apply(List<JobDefinition> jobs) {
        transactions.durably(handle -> jobs.stream()
                .mapToInt(job -> write(handle, job, JobYaml.format(job, secrets::seal), true))
                .sum());
    }

    private static int write(Handle handle, JobDefinition job, String yaml, boolean fromFile) {
        return handle.execute(
                "MERGE INTO ladle_job (name, definition, directory, from_file) KEY (name) VALUES (?, ?, ?, ?)",
                job.name(),
                yaml,
                job.directory().toString(),
                fromFile);
    }

    /** Deletes a job with its last value and history. Its data stays. */
    public void delete(String name) {
        require(name);
        transactions.durably(handle -> {
            lock(handle, name);
            requireIdle(handle, name);
            return handle.execute("DELETE FROM ladle_job WHERE name = ?", name);
        });
    }

    /** A last value that was set by hand, and the one that it replaced. */
    public record LastValueEdit(Instant time, @Nullable String previous, String value) {}

    /** The job goes on from this value, and forgets which rows behind it it has seen. */
    public void setLastValue(String name, String value, Instant now) {
        transactions.durably(handle -> {
            lock(handle, name);
            requireIdle(handle, name);
            handle.createUpdate("""
    INSERT INTO ladle_last_value_edit (job, edited_at, previous, last_value)
    SELECT :job, :time, (SELECT last_value FROM ladle_last_value WHERE job = :job), :value
    WHERE NOT EXISTS (SELECT 1 FROM ladle_last_value_edit WHERE job = :job AND edited_at = :time)""")
                    .bind("job", name)
                    .bind("time", now.toEpochMilli())
                    .bind("value", value)
                    .execute();
            return handle.execute(
                    "MERGE INTO ladle_last_value (job, last_value, overlap) VALUES (?, ?, '')", name, value);
        });
    }

    /** Newest first. */
    public List<LastValueEdit> lastValueEdits(String name) {
        return transactions.run(handle -> handle.select(
                        "SELECT * FROM ladle_last_value_edit WHERE job = ? ORDER BY edited_at DESC", name)
                .map((row, unused) -> new LastValueEdit(
                        Instant.ofEpochMilli(row.getLong("edited_at")),
                        row.getString("previous"),
                        row.getString("last_value")))
                .list());
    }

    private static void requireIdle(Handle handle, String name) {
        if (RunQueue.has(handle, name, RunStatus.RUNNING)) {
            throw LadleException.failed("The job %s is running.".formatted(name), "Wait for the run to end.");
        }
    }

    public Optional<SavedJob> find(String name) {
        return transactions.run(handle ->
                handle.select(SELECT + "WHERE name = ?", name).map(mapper()).findOne());
    }

    public SavedJob require(String name) {
        return find(name)
                .orElseThrow(() -> LadleException.failed(
                        "There is no job named %s.".formatted(name),
                        Suggestions.didYouMean(
                                name,
                                all().stream().map(SavedJob::name).toList(),
                                "'ladle job --list' shows the saved jobs.")));
    }

    public List<SavedJob> all() {
        return after("", Integer.MAX_VALUE);
    }

    /** The jobs that follow this name, in order. */
    public List<SavedJob> after(String name, int limit) {
        return transactions.run(handle -> handle.select(SELECT + "WHERE name > ? ORDER BY name LIMIT ?", name, limit)
                .map(mapper())
                .list());
    }

    public Optional<Watermark> watermark(String name) {
        return transactions.run(handle -> handle.select("SELECT * FROM ladle_last_value WHERE job = ?", name)
                .map((row, unused) -> new Watermark(row.getString("last_value"), row.getString("overlap")))
                .findOne());
    }

    /** Makes other transactions about this job wait for this one. Returns whether the job exists. */
    static boolean lock(Handle handle, String name) {
        return handle.select("SELECT 1 FROM ladle_job WHERE name = ? FOR UPDATE", name)
                .mapTo(int.class)
                .findOne()
                .isPresent();
    }

    private RowMapper<SavedJob> mapper() {
        return (row, unused) -> {
            String name = row.getString("name");
            String yaml = row.getString("definition");
            Path directory = Path.of(row.getString("directory"));
            return new SavedJob(
                    name,
                    () -> JobYaml.parse(name, yaml, "job " + name, directory, secrets::unseal),
                    yaml,
                    directory,
                    row.getBoolean("from_file"),
                    Optional.ofNullable(row.getString("last_value")));
        };
    }
}
