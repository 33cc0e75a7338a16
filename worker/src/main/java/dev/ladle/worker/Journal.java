package dev.ladle.worker;

import dev.ladle.core.run.Outcome;

/** Where a saved job's run is recorded, so that its files and its last value move together. */
public interface Journal {
    /** That of a one-off command, which keeps nothing. */
    Journal NONE = new Journal() {
        @Override
        public void committing(Outcome outcome) {}

        @Override
        public void committed(Outcome outcome) {}
    };

    /** Called before the target changes; an exception prevents that. If nothing follows, see {@link Importer#settle}. */
    void committing(Outcome outcome);

    /** Called once the target has committed. Until this returns, the target remembers that it did. */
    void committed(Outcome outcome);
}
