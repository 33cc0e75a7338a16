package dev.ladle.server.schedule;

import static java.util.stream.Collectors.toMap;

import dev.ladle.core.LadleException;
import dev.ladle.core.job.JobDefinition;
import dev.ladle.core.run.RunIds;
import dev.ladle.metastore.Metastore;
import dev.ladle.metastore.SavedJob;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps an alarm in Quartz for each scheduled job's next due time. Quartz only wakes the server: the metastore decides
 * whether a due time gets a run, so an alarm that rings twice does no harm.
 */
public final class Timetable implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Timetable.class);
    private static final JobKey ALARM = new JobKey("alarm");
    private static final TriggerKey REFRESH = new TriggerKey("refresh");

    private record Alarm(JobDefinition job, Instant due) {}

    private final Metastore metastore;
    private final Runnable onQueued;
    private final Scheduler quartz;
    private final Map<String, String> revisions = new HashMap<>();
    private final Map<TriggerKey, Alarm> alarms = new HashMap<>();

    private Timetable(Metastore metastore, Runnable onQueued, Scheduler quartz) {
        this.metastore = metastore;
        this.onQueued = onQueued;
        this.quartz = quartz;
    }

    /** Follows the saved jobs, including those that other processes save or delete from now on. */
    public static Timetable start(Metastore metastore, Runnable onQueued) {
        Properties settings = new Properties();
        settings.setProperty("org.quartz.scheduler.instanceName", "ladle-" + RunIds.next());
        settings.setProperty(
                "org.quartz.threadPool.threadCount", "1"); // Which is all the locking that this class needs.
        try {
            Scheduler quartz = new StdSchedulerFactory(settings).getScheduler();
            Timetable timetable = new Timetable(metastore, onQueued, quartz);
            quartz.setJobFactory((fired, scheduler) ->
                    context -> timetable.ring(context.getTrigger().getKey()));
            quartz.addJob(
                    JobBuilder.newJob(Job.class)
                            .withIdentity(ALARM)
                            .storeDurably()
                            .build(),
                    false);
            quartz.scheduleJob(TriggerBuilder.newTrigger()
                    .withIdentity(REFRESH)
                    .forJob(ALARM)
                    .withSchedule(SimpleScheduleBuilder.repeatSecondlyForever())
                    .build());
            quartz.start();
            return timetable;
        } catch (SchedulerException e) {
            throw LadleException.failed("Cannot start the scheduler: " + e.getMessage(), "", e);
        }
    }

    private void ring(TriggerKey key) {
        try {
            if (key.equals(REFRESH)) {
                refresh();
            }
            Alarm alarm = alarms.remove(key);
            if (alarm != null) {
                Instant now = Instant.now();
                set(alarm.job(), now.isAfter(alarm.due()) ? now : alarm.due());
                metastore.queue().due(alarm.job().name(), alarm.due());
                onQueued.run();
            }
        } catch (SchedulerException | RuntimeException e) {
            LOG.warn("The scheduler missed a beat. {}", LadleException.of(e).getMessage());
        }
    }

    private void refresh() throws SchedulerException {
        Map<String, SavedJob> jobs = metastore.jobs().all().stream().collect(toMap(SavedJob::name, job -> job));
        revisions
                .entrySet()
                .removeIf(known -> !Optional.ofNullable(jobs.get(known.getKey()))
                        .map(SavedJob::revision)
                        .equals(Optional.of(known.getValue())));
        List<TriggerKey> stale = alarms.keySet().stream()
                .filter(key -> !revisions.containsKey(key.getGroup()))
                .toList();
        stale.forEach(alarms::remove);
        quartz.unscheduleJobs(stale);
        for (SavedJob job : jobs.values()) {
            if (revisions.putIfAbsent(job.name(), job.revision()) == null) {
                try {
                    set(job.definition(), Instant.now());
                } catch (LadleException e) {
                    LOG.warn("The job {} is not scheduled. {}", job.name(), e.getMessage());
                }
            }
        }
    }

    @SuppressWarnings("JavaUtilDate") // Quartz's API.
    private void set(JobDefinition job, Instant after) throws SchedulerException {
        Optional<Instant> due = job.nextDue(after);
        if (due.isPresent()) {
            TriggerKey key = new TriggerKey(RunIds.next(), job.name());
            alarms.put(key, new Alarm(job, due.get()));
            quartz.scheduleJob(TriggerBuilder.newTrigger()
                    .withIdentity(key)
                    .forJob(ALARM)
                    .startAt(Date.from(due.get()))
                    .withSchedule(SimpleScheduleBuilder.simpleSchedule().withMisfireHandlingInstructionFireNow())
                    .build());
        }
    }

    @Override
    public void close() {
        try {
            quartz.shutdown(true);
        } catch (SchedulerException e) {
            LOG.warn("The scheduler did not stop cleanly. {}", e.getMessage());
        }
    }
}
