package dev.ladle.worker.db.mysql;

import dev.ladle.worker.db.Key;
import dev.ladle.worker.db.Relation;
import dev.ladle.worker.db.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Learns how rows are spread over an index without reading them. The heaviest range is halved again and again, and the
 * optimizer weighs each half by a dive into the index. Its figures are off by a common factor, which does not matter.
 *
 * <p>Every bound is a real key that the database placed between two others, so the order holds under any collation.
 */
final class IndexHistogram {
    private static final int RANGES_PER_PART = 8;

    private record Range(List<String> first, List<String> last, long weight, boolean divisible) {}

    private final Session session;
    private final Relation index;
    private final Key key;

    IndexHistogram(Session session, Relation index, Key key) {
        this.session = session;
        this.index = index;
        this.key = key;
    }

    List<List<String>> cuts(List<String> lowest, List<String> highest, int parts) {
        List<Range> ranges = new ArrayList<>(List.of(weigh(lowest, highest)));
        for (int budget = 200 + 4 * RANGES_PER_PART * parts; budget > 0; budget--) {
            long enough = total(ranges) / ((long) RANGES_PER_PART * parts);
            Optional<Range> heaviest = ranges.stream()
                    .filter(range -> range.divisible() && range.weight() > enough)
                    .max(Comparator.comparingLong(Range::weight));
            if (heaviest.isEmpty()) {
                break;
            }
            int position = ranges.indexOf(heaviest.get());
            ranges.addAll(position, halve(ranges.remove(position)));
        }

        List<List<String>> cuts = new ArrayList<>();
        double share = (double) total(ranges) / parts;
        long before = 0;
        for (Range range : ranges) {
            if (before > 0 && cuts.size() < parts - 1 && before + range.weight() / 2.0 > share * (cuts.size() + 1)) {
                cuts.add(range.first());
            }
            before += range.weight();
        }
        return cuts;
    }

    private List<Range> halve(Range range) {
        for (int i = 0; i < key.fields().size(); i++) {
            for (String middle : Midpoints.between(
                    key.fields().get(i).type(),
                    range.first().get(i),
                    range.last().get(i))) {
                List<String> guess = Stream.concat(range.first().stream().limit(i), Stream.of(middle))
                        .toList();
                Optional<List<String>> below = key.highest(
                        session, index.where(key.atLeast(range.first())).where(key.below(guess)));
                Optional<List<String>> above =
                        key.lowest(session, index.where(key.atLeast(guess)).where(key.atMost(range.last())));
                if (below.isPresent() && above.isPresent()) {
                    return List.of(weigh(range.first(), below.get()), weigh(above.get(), range.last()));
                }
            }
        }
        return List.of(new Range(range.first(), range.last(), range.weight(), false));
    }

    private Range weigh(List<String> first, List<String> last) {
        String select = index.where(key.atLeast(first)).where(key.atMost(last)).select("1");
        return new Range(
                first, last, Math.max(1, MySqlStatistics.rows(MySqlStatistics.explain(session, select))), true);
    }

    private static long total(List<Range> ranges) {
        return ranges.stream().mapToLong(Range::weight).sum();
    }
}
