package dev.ladle.worker.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Watermark;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.TableName;
import dev.ladle.worker.plan.Overlap.Checkpoint;
import dev.ladle.worker.plan.Overlap.Floor;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds rows that appeared or changed at or behind a saved job's last value: ties, and transactions that committed after
 * later ones. Each run notes the rows that it saw in an overlap behind the last value, and the next looks there for others.
 *
 * <p>The overlap is read without the job's filter, so that a change of filter never repeats a row.
 */
final class LateRows {
    private static final int MAX_OVERLAP_ROWS = 1_000_000;
    private static final int CHECKPOINTS_PER_WINDOW = 60;

    private final Session session;
    private final Relation table;
    private final Field check;
    private final List<String> content;
    private final Fingerprint fingerprint;
    private final Fingerprint earlier;
    private final boolean checkIsUniqueId;
    private final Optional<String> last;
    private final Overlap previous;
    /** Whether the overlap is known to be just as it was. */
    private boolean unchanged;

    /** {@code content} is what tells a row's versions apart, for a job that follows changes. */
    LateRows(
            Session session,
            Relation table,
            Field check,
            List<Field> key,
            List<Field> content,
            Optional<Watermark> saved,
            Optional<String> last) {
        this.session = session;
        this.table = table;
        this.check = check;
        this.last = last;
        boolean followsChanges = !content.isEmpty();
        checkIsUniqueId = key.equals(List.of(check))
                && !followsChanges
                && check.type().isInteger()
                && check.type() != ColumnType.UNSIGNED_LONG;
        String basis = "%s of %s%s"
                .formatted(
                        check.name(),
                        table.table().map(TableName::name).orElse("a query"),
                        key.isEmpty()
                                ? ""
                                : key.stream().map(Field::name).collect(joining(", ", ", with the key ", "")));
        previous = saved.map(Watermark::overlap)
                .filter(text -> !text.isEmpty())
                .map(Overlap::decode)
                .orElseGet(() -> new Overlap(
                        basis, List.of(), last.map(typed -> new Floor(typed, followsChanges)), List.of(), new long[0]));
        if (!previous.basis().equals(basis)) {
            throw LadleException.failed(
                    "The job's last value belongs to %s, but the job now follows %s."
                            .formatted(previous.basis(), basis),
                    "Undo the change, or say where to go on from with 'ladle job --set-last-value'.");
        }
        this.content = content.stream().map(Field::name).toList();
        fingerprint = Fingerprint.of(session.dialect(), check, key, content);
        // After a column was added, the old fingerprints still stand for the old columns.
        earlier = previous.seen().length == 0 || previous.content().equals(this.content)
                ? fingerprint
                : Fingerprint.of(
                        session.dialect(),
                        check,
                        key,
                        previous.content().stream()
                                .flatMap(name -> table.find(name).stream())
                                .toList());
    }

    /** A condition that selects the late rows, if there are any. */
    Optional<String> find(Consumer<String> log) {
        if (last.isEmpty()) {
            return Optional.empty();
        }
        Relation overlap = between(previous.floor(), last.get());
        if (earlier.matches(session, overlap, previous.seen())) {
            unchanged = earlier.equals(fingerprint);
            return Optional.empty();
        }
        long[] seen = LongStream.of(previous.seen()).sorted().toArray();
        BitSet matched = new BitSet(seen.length);
        Set<List<String>> late = new LinkedHashSet<>();
        session.forEachRow(overlap.select(earlier.parts()), earlier.parts(), 0, (batch, row) -> {
            long print = earlier.of(batch, row);
            int first = firstIndexOf(seen, print);
            if (first < 0) {
                late.add(IntStream.range(0, earlier.identity().fields().size())
                        .mapToObj(i -> batch.literal(
                                batch.cell(row, i), earlier.parts().get(i).type()))
                        .toList());
                return;
            }
            int unmatched = matched.nextClearBit(first);
            if (unmatched == seen.length || seen[unmatched] != print) {
                throw LadleException.failed(
                        "New rows have the same %s as rows that were delivered, and no primary key tells them apart."
                                .formatted(check.name()),
                        "Use a table with a primary key, a --merge-key, or a check column that is unique. --late-window 0 passes such rows over, as Sqoop does.");
            }
            matched.set(unmatched);
        });
        if (late.isEmpty()) {
            return Optional.empty();
        }
        log.accept("Found %d late rows at or behind the last value.".formatted(late.size()));
        return Optional.of(String.join(" AND ", overlap.conditions()) + " AND (" + earlier.selecting(late) + ")");
    }

    /**
     * The watermark once everything up to {@code top} that this snapshot shows has been delivered. Call {@link #find} first.
     *
     * @param settled the highest value that no row to come will be below, were none late: {@code top}, or the present if that is earlier
     * @param firstFloor how far back a first run need look, if that can be told
     */
    Watermark advance(String top, String settled, Optional<String> firstFloor, Duration window, Instant now) {
        if (window.isZero()) {
            return new Watermark(
                    top,
                    new Overlap(previous.basis(), content, Optional.of(new Floor(top, false)), List.of(), new long[0])
                            .encode());
        }
        List<Checkpoint> points = new ArrayList<>(previous.checkpoints());
        if (points.isEmpty()
                || !points.get(points.size() - 1)
                        .time()
                        .plus(window.dividedBy(CHECKPOINTS_PER_WINDOW))
                        .isAfter(now)) {
            points.add(new Checkpoint(now, settled, 0));
        }
        Optional<Floor> floor = previous.floor()
                .or(() -> firstFloor.filter(any -> last.isEmpty()).map(value -> new Floor(value, true)));
        boolean onlyNewRows = unchanged && compare(settled, last.orElseThrow()) > 0;
        // A job that is idle, with its floor or a checkpoint at its last value, has nothing to note.
        boolean idle = unchanged
                && Stream.concat(
                                previous.floor().map(Floor::value).stream(),
                                previous.checkpoints().stream().map(Checkpoint::value))
                        .anyMatch(value -> compare(value, top) >= 0);
        Overlap next = idle ? previous : scan(floor, top, points, onlyNewRows);

        // A row that is still uncommitted, and will commit within the window, got its value after these checkpoints.
        for (Checkpoint point : next.checkpoints()) {
            if (point.time().plus(window).isBefore(now)
                    && next.floor()
                            .filter(bottom -> compare(bottom.value(), point.value()) >= 0)
                            .isEmpty()) {
                next = next.raised(new Floor(point.value(), true), point.rows());
            }
        }
        return new Watermark(top, withoutSettledIds(next).encode());
    }

    /** Notes the rows from the top down: all of the overlap, or just those above the last value if the rest is as it was. */
    private Overlap scan(Optional<Floor> floor, String top, List<Checkpoint> points, boolean onlyNewRows) {
        List<Field> fields = Stream.concat(fingerprint.parts().stream(), Stream.of(check))
                .distinct()
                .toList();
        int checkIndex = fields.indexOf(check);
        LongStream.Builder prints = LongStream.builder();
        int[] counts = new int[points.size()];
        AtomicInteger rows = new AtomicInteger();
        AtomicInteger open = new AtomicInteger(points.size() - 1);
        AtomicReference<String> lowest = new AtomicReference<>(top);
        Relation scanned = between(onlyNewRows ? last.map(value -> new Floor(value, false)) : floor, top);
        session.forEachRow(
                scanned.select(fields) + " ORDER BY " + check.reference() + " DESC",
                fields,
                MAX_OVERLAP_ROWS,
                (batch, row) -> {
                    String value = batch.text(batch.cell(row, checkIndex));
                    if (!value.equals(lowest.getAndSet(value)) || rows.get() == 0) {
                        while (open.get() >= 0
                                && compare(value, points.get(open.get()).value()) < 0) {
                            counts[open.getAndDecrement()] = rows.get();
                        }
                    }
                    prints.add(fingerprint.of(batch, row));
                    rows.incrementAndGet();
                });
        if (onlyNewRows && rows.get() + previous.seen().length >= MAX_OVERLAP_ROWS) {
            return scan(floor, top, points, false);
        }
        List<Checkpoint> counted = IntStream.range(0, points.size())
                .mapToObj(i -> new Checkpoint(
                        points.get(i).time(),
                        points.get(i).value(),
                        i > open.get()
                                ? counts[i]
                                : rows.get() + (onlyNewRows ? points.get(i).rows() : 0)))
                .toList();
        long[] seen = LongStream.concat(
                        prints.build(), onlyNewRows ? LongStream.of(previous.seen()) : LongStream.empty())
                .toArray();
        return new Overlap(
                previous.basis(),
                content,
                rows.get() == MAX_OVERLAP_ROWS ? Optional.of(new Floor(requireNonNull(lowest.get()), false)) : floor,
                counted,
                seen);
    }

    /** No row can turn up among the ids that follow the floor without a gap, so they need no watching. */
    private Overlap withoutSettledIds(Overlap overlap) {
        String bottom = overlap.floor().map(Floor::value).orElse("0");
        long[] ids = overlap.seen();
        if (!checkIsUniqueId || !bottom.matches("-?\\d{1,18}")) {
            return overlap;
        }
        long reached = Long.parseLong(bottom);
        int watched = ids.length;
        while (watched > 0
                && ids[watched - 1] <= reached + 1
                && (overlap.floor().isPresent() || ids[watched - 1] >= 0)) {
            reached = Math.max(reached, ids[--watched]);
        }
        return watched == ids.length ? overlap : overlap.raised(new Floor(Long.toString(reached), false), watched);
    }

    private int compare(String one, String other) {
        return CheckValues.compare(check.column(), one, other);
    }

    private Relation between(Optional<Floor> floor, String top) {
        Relation rows = table.where(session.dialect().compare(check, "<=", top));
        return floor.map(bottom ->
                        rows.where(session.dialect().compare(check, bottom.inclusive() ? ">=" : ">", bottom.value())))
                .orElse(rows);
    }

    private static int firstIndexOf(long[] sorted, long value) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < sorted.length && sorted[low] == value ? low : -1;
    }
}
