package dev.ladle.worker.db;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Fields that order rows, and conditions on that order. A bound may give just the first few fields. */
public record Key(Dialect dialect, List<Field> fields) {
    public String below(List<String> bound) {
        return compare("<", "<", bound, 0);
    }

    public String atMost(List<String> bound) {
        return compare("<", "<=", bound, 0);
    }

    public String atLeast(List<String> bound) {
        return compare(">", ">=", bound, 0);
    }

    public String equalTo(List<String> bound) {
        return IntStream.range(0, bound.size())
                .mapToObj(i -> dialect.compare(fields.get(i), "=", bound.get(i)))
                .collect(joining(" AND "));
    }

    /** The keys of a relation's rows in order, without those that are NULL. */
    public String ordered(Relation relation, String direction) {
        return relation.where(fields.get(0).reference() + " IS NOT NULL").select(fields)
                + fields.stream()
                        .map(field -> field.reference() + " " + direction)
                        .collect(joining(", ", " ORDER BY ", ""));
    }

    public Optional<List<String>> lowest(Session session, Relation relation) {
        return session.first(ordered(relation, "ASC"), fields);
    }

    public Optional<List<String>> highest(Session session, Relation relation) {
        return session.first(ordered(relation, "DESC"), fields);
    }

    // Spelled out, since MySQL does not use an index for a comparison of rows.
    private String compare(String strict, String last, List<String> bound, int index) {
        Field field = fields.get(index);
        String value = bound.get(index);
        if (index == bound.size() - 1) {
            return dialect.compare(field, last, value);
        }
        return "(%s OR %s AND %s)"
                .formatted(
                        dialect.compare(field, strict, value),
                        dialect.compare(field, "=", value),
                        compare(strict, last, bound, index + 1));
    }
}
