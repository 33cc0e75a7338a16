package dev.ladle.worker.db;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the keys that divide a relation evenly, by reading its keys in order. Pass a sample of a large one. */
public final class Quantiles {
    private static final int KEPT_PER_PART = 64;

    private final int capacity;
    private List<List<String>> kept = new ArrayList<>();
    private long stride = 1;
    private long seen;

    private Quantiles(int parts) {
        capacity = 2 * KEPT_PER_PART * parts;
    }

    public static List<List<String>> of(Session session, Relation relation, Key key, int parts) {
        Quantiles quantiles = new Quantiles(parts);
        session.values(key.ordered(relation, "ASC"), key.fields(), 0, quantiles::add);
        List<List<String>> keys = quantiles.kept;
        return IntStream.range(1, parts)
                .map(part -> part * keys.size() / parts)
                .filter(index -> index > 0)
                .mapToObj(keys::get)
                .distinct()
                .toList();
    }

    /** As {@link #of}, over a random sample of about the size that evenness needs. */
    public static List<List<String>> ofSample(
            Session session, Relation relation, Key key, int parts, long rows, String random) {
        double share = 2000.0 * parts / rows;
        return of(session, share < 0.5 ? relation.where(random + " < " + share) : relation, key, parts);
    }

    // Keeps every stride-th key, and doubles the stride whenever there are too many.
    private void add(List<String> key) {
        if (seen++ % stride == 0) {
            kept.add(key);
        }
        if (kept.size() == capacity) {
            kept = new ArrayList<>(IntStream.range(0, capacity / 2)
                    .mapToObj(i -> kept.get(2 * i))
                    .toList());
            stride *= 2;
        }
    }
}
