package dev.ladle.metastore;

import dev.ladle.core.LadleHome;
import java.time.Clock;

/** The metastore of one LADLE_HOME. Any number of processes may have it open at once. */
public final class Metastore implements AutoCloseable {
    private final EmbeddedH2 database;
    private final Transactions transactions;
    private final JobStore jobs;
    private final RunQueue queue;
    private final RunLedger ledger;
    private final RunHistory history;

    private Metastore(LadleHome home, Clock clock) {
        database = new EmbeddedH2(home.privateDirectory("metastore"));
        transactions = new Transactions(database);
        jobs = new JobStore(transactions, new SecretBox(home));
        queue = new RunQueue(transactions, clock);
        ledger = new RunLedger(transactions, clock);
        history = new RunHistory(transactions);
    }

    public static Metastore open(LadleHome home, Clock clock) {
        return new Metastore(home, clock);
    }

    public JobStore jobs() {
        return jobs;
    }

    public RunQueue queue() {
        return queue;
    }

    public RunLedger ledger() {
        return ledger;
    }

    public RunHistory history() {
        return history;
    }

    @Override
    public void close() {
        try (database) {
            transactions.close();
        }
    }
}
