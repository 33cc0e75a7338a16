package dev.ladle.worker.export;

/** What became of some records. */
record Tally(long inserted, long updated, long unmatched) {
    static final Tally NONE = new Tally(0, 0, 0);

    Tally plus(Tally other) {
        return new Tally(inserted + other.inserted, updated + other.updated, unmatched + other.unmatched);
    }

    long records() {
        return inserted + updated + unmatched;
    }
}
