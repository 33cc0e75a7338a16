package dev.ladle.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ladle.core.LadleHome;
import java.nio.file.Path;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The secret that lets its holder do everything. */
public final class AdminToken {
    private static final String FILE = "admin.token";

    private final byte[] token;

    private AdminToken(String token) {
        this.token = token.getBytes(UTF_8);
    }

    /** Reads the token, which the first start writes. */
    public static AdminToken of(LadleHome home) {
        return new AdminToken(home.randomSecret(FILE));
    }

    public static Path file(LadleHome home) {
        return home.root().resolve(FILE);
    }

    /** Takes the same time however much of the token is right. */
    public boolean matches(String offered) {
        return MessageDigest.isEqual(offered.strip().getBytes(UTF_8), token);
    }

    public boolean isBearerOf(@Nullable String authorization) {
        return authorization != null
                && authorization.regionMatches(true, 0, "Bearer ", 0, 7)
                && matches(authorization.substring(7));
    }
}
