package dev.ladle.core.run;

/** Why the rows of a run belong to one instant, or that they need not. */
public enum Guarantee {
    SHARED_SNAPSHOT("one snapshot, shared by all readers"),
    ONE_CONNECTION("one snapshot, read by one connection"),
    PER_SPLIT("a snapshot for each split");

    private final String description;

    Guarantee(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }
}
