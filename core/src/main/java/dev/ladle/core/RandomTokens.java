package dev.ladle.core;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Unguessable words that are safe in URLs, headers and cookies. */
public final class RandomTokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomTokens() {}

    public static String next() {
        byte[] bits = new byte[32];
        RANDOM.nextBytes(bits);
        return HexFormat.of().formatHex(bits);
    }
}
