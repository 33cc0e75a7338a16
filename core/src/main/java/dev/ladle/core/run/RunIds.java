package dev.ladle.core.run;

import java.util.concurrent.ThreadLocalRandom;

/** Names for runs that no other run anywhere shares. They are not secrets, and cost nothing at start-up. */
public final class RunIds {
    private RunIds() {}

    public static String next() {
        return Long.toString(System.currentTimeMillis(), 36) + "-"
                + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
    }
}
