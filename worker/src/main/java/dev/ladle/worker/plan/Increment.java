package dev.ladle.worker.plan;

import static java.util.stream.Collectors.joining;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Watermark;
import dev.ladle.core.spec.Incremental;
import dev.ladle.worker.batch.Moments;
import dev.ladle.worker.db.Columns;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Key;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.Statistics.Estimate;
import dev.ladle.worker.run.RunContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the rows that an incremental import has yet to deliver. */
final class Increment {
    /**
     * @param none whether there is nothing to read
     * @param few whether a continuing job has so little to add that it should make just one file
     */
    record Rows(Relation relation, boolean none, boolean few, Optional<Watermark> next) {}

    private final Session session;
    private final Relation relation;
    private final Incremental spec;
    private final Position position;
    private final RunContext context;
    private final Field check;
    private final Key order;
    private final Optional<String> last;

    Increment(Session session, Relation relation, Incremental spec, Position position, RunContext context) {
        this.session = session;
        this.relation = relation;
        this.spec = spec;
        this.position = position;
        this.context = context;
        check = relation.require(spec.checkColumn(), Incremental.CHECK_COLUMN);
        if (!check.type().isNumber() && !check.type().isDated()) {
            throw LadleException.failed(
                    "The check column %s is of type %s, which does not grow with time."
                            .formatted(check.name(), check.column().databaseType()),
                    "Give --check-column a number, date or timestamp column.");
        }
        order = new Key(session.dialect(), List.of(check));
        last = position.watermark()
                .map(Watermark::lastValue)
                .or(() -> spec.lastValue().map(this::checked));
    }

    /** MySQL compares a date with any text at all, and matches no row or every row without a word. */
    private String checked(String typed) {
        String value = typed.strip();
        if (check.type().isNumber()) {
            return Columns.number(check.column(), value);
        }
        if (value.equals("0")) {
            return "0001-01-01"; // A common way to ask Sqoop for everything.
        }
        String spelled = value.replace('T', ' ').replace("Z", "+00:00").replaceFirst(" \\d\\d:\\d\\d$", "$0:00");
        if (Moments.parse(spelled, ZoneOffset.UTC).isEmpty()) {
            throw LadleException.invalid(
                    "--last-value '%s' is not a date, and the column %s holds dates.".formatted(typed, check.name()),
                    "Write it as 2024-02-29 or 2024-02-29 23:59:59.");
        }
        return spelled;
    }

    /** Near enough to the new rows for an estimate. */
    Relation roughly() {
        return last.map(value -> relation.where(session.dialect().compare(check, ">", value)))
                .orElse(relation);
    }

    /** Call inside the run's snapshot. */
    Rows find() {
        Optional<String> top = order.highest(session, roughly()).map(row -> row.get(0));
        String isNull = check.reference() + " IS NULL";
        List<String> wanted = new ArrayList<>();
        top.ifPresent(value -> wanted.add(order.atMost(List.of(value))
                + last.map(from -> " AND " + session.dialect().compare(check, ">", from))
                        .orElse(" OR " + isNull)));
        if (check.column().nullable() && (last.isPresent() || top.isEmpty())) {
            warnOfNulls(relation.where(isNull));
        }

        Optional<Watermark> next = top.or(() -> last).map(Watermark::typed);
        if (position.remembered() && next.isPresent()) {
            LateRows late = new LateRows(session, relation.unfiltered(), check, position.watermark(), last);
            late.find(context::info).ifPresent(wanted::add);
            next = Optional.of(late.advance(next.get().lastValue(), spec.lateWindow(), Instant.now()));
        }
        Relation rows =
                relation.where(wanted.isEmpty() ? "1 = 0" : wanted.stream().collect(joining(") OR (", "(", ")")));
        boolean few = position.watermark().isPresent()
                && !wanted.isEmpty()
                && Long.parseLong(session.scalar(rows.select("COUNT(*)"))) < Estimate.SMALL_ROWS;
        return new Rows(rows, wanted.isEmpty(), few, next);
    }

    private void warnOfNulls(Relation nulls) {
        String count = session.scalar(nulls.select("COUNT(*)"));
        if (!count.equals("0")) {
            context.warn(
                    "%s rows have no %s. Only a first run reads such rows, since nothing shows whether they are new."
                            .formatted(count, check.name()));
        }
    }
}
