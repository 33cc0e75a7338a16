package dev.ladle.worker.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Watermark;
import dev.ladle.worker.db.Field;
import dev.ladle.worker.db.Key;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.TableName;
import dev.ladle.worker.plan.Overlap.Checkpoint;
import dev.ladle.worker.plan.Overlap.Floor;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds rows that appeared at or behind a saved job's last value: ties, and transactions that committed after later
 * ones. Each run notes the keys that it saw in an overlap behind the last value, and the next looks there for new ones.
 *
 * <p>Only keys are read, and without the job's filter, so that a change of filter never repeats a row.
 */
final class LateRows {
    static final int MAX_OVERLAP_ROWS = 1_000_000;
    private static final int CHECKPOINTS_PER_WINDOW = 60;

    private final Session session;
    private final Relation table;
    private final Field check;
    private final Key identity;
    private final boolean checkIsUnique;
    private final Optional<String> last;
    private final Overlap previous;

    LateRows(Session session, Relation table, Field check, Optional<Watermark> saved, Optional<String> last) {
        this.session = session;
        this.table = table;
        this.check = check;
        this.last = last;
        List<Field> primaryKey = table.primaryKey(session);
        checkIsUnique = primaryKey.equals(List.of(check));
        identity = new Key(session.dialect(), primaryKey.isEmpty() ? List.of(check) : primaryKey);
        String basis = "%s of %s, with the key %s"
                .formatted(
                        check.name(),
                        table.table().map(TableName::name).orElse("a query"),
                        identity.fields().stream().map(Field::name).collect(joining(", ")));
        previous = saved.map(Watermark::overlap)
                .filter(text -> !text.isEmpty())
                .map(Overlap::decode)
                .orElseGet(
                        () -> new Overlap(basis, last.map(typed -> new Floor(typed, false)), List.of(), new long[0]));
        if (!previous.basis().equals(basis)) {
            throw LadleException.failed(
                    "The job's last value belongs to %s, but the job now follows %s."
                            .formatted(previous.basis(), basis),
                    "Undo the change, or delete the job and create it again with the right --last-value.");
        }
    }

    /** A condition that selects the late rows, if there are any. */
    Optional<String> find(Consumer<String> log) {
        long[] seen = previous.seen();
        BitSet matched = new BitSet(seen.length);
        Set<List<String>> late = new LinkedHashSet<>();
        last.ifPresent(top ->
                session.values(between(previous.floor(), top).select(identity.fields()), identity.fields(), 0, key -> {
                    long print = fingerprint(key);
                    int first = firstIndexOf(seen, print);
                    if (first < 0) {
                        late.add(key);
                        return;
                    }
                    int unmatched = matched.nextClearBit(first);
                    if (unmatched == seen.length || seen[unmatched] != print) {
                        throw LadleException.failed(
                                "New rows have %s = %s, as rows that were delivered do, and no primary key tells them apart."
                                        .formatted(check.name(), key.get(0)),
                                "Use a table with a primary key, or a check column that is unique. --late-window 0 passes such rows over, as Sqoop does.");
                    }
                    matched.set(unmatched);
                }));
        if (late.isEmpty()) {
            return Optional.empty();
        }
        log.accept("Found %d late rows at or behind the last value.".formatted(late.size()));
        Field only = identity.fields().get(0);
        return Optional.of(
                identity.fields().size() == 1 && only.type() != ColumnType.INSTANT
                        ? late.stream()
                                .map(key -> session.dialect().literal(only.column(), key.get(0)))
                                .collect(joining(", ", only.reference() + " IN (", ")"))
                        : late.stream().map(identity::equalTo).collect(joining(") OR (", "(", ")")));
    }

    /** The watermark once everything up to {@code top} that this snapshot shows has been delivered. */
    Watermark advance(String top, Duration window, Instant now) {
        if (window.isZero()) {
            return new Watermark(
                    top,
                    new Overlap(previous.basis(), Optional.of(new Floor(top, false)), List.of(), new long[0]).encode());
        }
        // A row that is still uncommitted, and will commit within the window, got its value after these checkpoints.
        Optional<Floor> floor = previous.floor();
        Deque<Checkpoint> checkpoints = new ArrayDeque<>(previous.checkpoints());
        while (!checkpoints.isEmpty()
                && checkpoints.getFirst().time().plus(window).isBefore(now)) {
            floor = Optional.of(new Floor(checkpoints.removeFirst().value(), true));
        }

        LongStream.Builder prints = LongStream.builder();
        AtomicReference<String> lowest = new AtomicReference<>(top);
        List<Field> fields = Stream.concat(identity.fields().stream(), Stream.of(check))
                .distinct()
                .toList();
        int checkIndex = fields.indexOf(check);
        String newestFirst = between(floor, top).select(fields) + " ORDER BY " + check.reference() + " DESC";
        session.values(newestFirst, fields, MAX_OVERLAP_ROWS, row -> {
            lowest.set(row.get(checkIndex));
            prints.add(fingerprint(row.subList(0, identity.fields().size())));
        });
        long[] seen = prints.build().sorted().toArray();

        if (seen.length == MAX_OVERLAP_ROWS) {
            floor = Optional.of(new Floor(requireNonNull(lowest.get()), false));
            checkpoints.clear(); // They might lower the floor again.
        }
        int settled = settledIds(floor, seen);
        if (settled > 0) {
            floor = Optional.of(new Floor(Long.toString(seen[settled - 1]), false));
            seen = Arrays.copyOfRange(seen, settled, seen.length);
            checkpoints.clear();
        }
        boolean due = checkpoints.isEmpty()
                || !checkpoints
                        .getLast()
                        .time()
                        .plus(window.dividedBy(CHECKPOINTS_PER_WINDOW))
                        .isAfter(now);
        if (due && floor.filter(bottom -> bottom.value().equals(top)).isEmpty()) {
            checkpoints.add(new Checkpoint(now, top));
        }
        return new Watermark(top, new Overlap(previous.basis(), floor, List.copyOf(checkpoints), seen).encode());
    }

    /** How many ids follow the floor without a gap. No row can turn up among those, so they need no watching. */
    private int settledIds(Optional<Floor> floor, long[] ids) {
        String bottom = floor.map(Floor::value).orElse("0");
        if (!isWholeNumber(check) || !checkIsUnique || !bottom.matches("-?\\d{1,18}")) {
            return 0;
        }
        long reached = Long.parseLong(bottom);
        int count = 0;
        while (count < ids.length && ids[count] <= reached + 1 && (floor.isPresent() || ids[count] >= 0)) {
            reached = Math.max(reached, ids[count++]);
        }
        return count;
    }

    private Relation between(Optional<Floor> floor, String top) {
        Relation rows = table.where(session.dialect().compare(check, "<=", top));
        return floor.map(bottom ->
                        rows.where(session.dialect().compare(check, bottom.inclusive() ? ">=" : ">", bottom.value())))
                .orElse(rows);
    }

    /** An id stands for itself; any other key, for 64 bits of its digest. */
    private long fingerprint(List<String> key) {
        if (key.size() == 1 && isWholeNumber(identity.fields().get(0))) {
            return Long.parseLong(key.get(0));
        }
        UUID digest = UUID.nameUUIDFromBytes(String.join("\0", key).getBytes(UTF_8));
        return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
    }

    private static boolean isWholeNumber(Field field) {
        return field.type() == ColumnType.INT || field.type() == ColumnType.LONG;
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
