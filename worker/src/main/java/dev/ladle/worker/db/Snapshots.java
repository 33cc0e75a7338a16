package dev.ladle.worker.db;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** How a database gives readers a view of one instant. */
public interface Snapshots {
    /** Starts a read-only transaction whose statements all see the same data, as far as the database can. */
    void begin(Session session, Relation relation, ZoneId zone);

    /** How long the oldest transaction of another session has been open, where this account is shown that. */
    default Optional<Duration> oldestOpenTransaction(Session session) {
        return Optional.empty();
    }

    /** Whether several statements of one such transaction see the same rows of this relation. */
    boolean isRepeatable(Session session, Relation relation);

    /**
     * Begins a transaction on {@code first} and on as many more connections as can see exactly what it sees, up to
     * {@code wanted} in all. Returns them, {@code first} first; {@code whyFewer} hears the reason for a shortfall.
     */
    default List<Session> share(Session first, int wanted, Relation relation, ZoneId zone, Consumer<String> whyFewer) {

        begin(first, relation, zone);
        return List.of(first);
    }
}
