package dev.ladle.server;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A part of a long list.
 *
 * @param next the cursor of the following page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
    /** {@code fetched} holds one item beyond the limit if there are more. */
    static <T> Page<T> of(List<T> fetched, int limit, Function<T, String> cursor) {
        return fetched.size() > limit
                ? new Page<>(fetched.subList(0, limit), cursor.apply(fetched.get(limit - 1)))
                : new Page<>(fetched, null);
    }
}
