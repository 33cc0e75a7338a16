package dev.ladle.core.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      */15 * * * *        | 2027-01-01T10:15:00Z 2027-01-01T10:30:00Z
      */2 * * * * ?       | 2027-01-01T10:00:02Z 2027-01-01T10:00:04Z
      */2 * * * * *       | 2027-01-01T10:00:02Z 2027-01-01T10:00:04Z
      @daily              | 2027-01-02T00:00:00Z 2027-01-03T00:00:00Z
      0 6 * * 0           | 2027-01-03T06:00:00Z 2027-01-10T06:00:00Z
      0 6 * * 7           | 2027-01-03T06:00:00Z 2027-01-10T06:00:00Z
      0 6 * * 1-5         | 2027-01-04T06:00:00Z 2027-01-05T06:00:00Z
      0 6 * * sat-sun     | 2027-01-02T06:00:00Z 2027-01-03T06:00:00Z 2027-01-09T06:00:00Z
      0 6 5 * MON         | 2027-01-04T06:00:00Z 2027-01-05T06:00:00Z 2027-01-11T06:00:00Z
      0 0 6 L * ? 2027    | 2027-01-31T06:00:00Z 2027-02-28T06:00:00Z
      """)
    void readsCrontabAndQuartz(String text, String expected) {
        List<Instant> times = Stream.of(expected.split(" ")).map(Instant::parse).toList();

        assertThat(due(text, "2027-01-01T10:00:00Z", ZoneOffset.UTC).limit(times.size()))
                .isEqualTo(times);
    }

    @Test
    void aTimeThatSpringSkipsRunsAtTheChange() {
        assertThat(due("20 2 * * *", "2027-03-27T00:00:00Z", PARIS).limit(3).map(Instant::toString))
                .containsExactly("2027-03-27T01:20:00Z", "2027-03-28T01:00:00Z", "2027-03-29T00:20:00Z");
    }

    @Test
    void aTimeThatAutumnRepeatsRunsOnce() {
        assertThat(due("20 2 * * *", "2027-10-30T12:00:00Z", PARIS).limit(2).map(Instant::toString))
                .containsExactly("2027-10-31T00:20:00Z", "2027-11-01T01:20:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-03-27T22:00:00Z", "2027-10-30T22:00:00Z"})
    void aFrequentScheduleHasNoHole(String start) {
        assertThat(due("*/10 * * * *", start, PARIS).limit(40))
                .isEqualTo(IntStream.rangeClosed(1, 40)
                        .mapToObj(i -> Instant.parse(start).plusSeconds(600L * i))
                        .toList());
    }

    @Property(seed = "1", tries = 100)
    void aDailyScheduleRunsOnceOnEachDayOfTheYear(
            @ForAll @IntRange(max = 23) int hour,
            @ForAll @IntRange(max = 59) int minute,
            @ForAll("zones") ZoneId zone) {
        Instant start = LocalDate.of(2027, 1, 1).atStartOfDay(zone).toInstant().minusSeconds(1);

        assertThat(due(minute + " " + hour + " * * *", start.toString(), zone)
                        .limit(365)
                        .map(time -> time.atZone(zone).getDayOfYear()))
                .isEqualTo(IntStream.rangeClosed(1, 365).boxed().toList());
    }

    @Provide
    Arbitrary<ZoneId> zones() {
        return Arbitraries.of(
                        "Europe/Paris", "America/New_York", "Australia/Lord_Howe", "America/Santiago", "Asia/Kolkata")
                .map(ZoneId::of);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "daily", "* * * *", "61 * * * *", "0 0 31 2 *", "0 0 * * 8", "@often"})
    void refusesWhatIsNeverDue(String text) {
        assertThatThrownBy(() -> Schedule.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }

    private static Stream<Instant> due(String text, String after, ZoneId zone) {
        Schedule schedule = Schedule.parse(text);
        return Stream.iterate(
                        Instant.parse(after), time -> schedule.next(time, zone).orElseThrow())
                .skip(1);
    }
}
