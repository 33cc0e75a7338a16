package dev.ladle.core.spec;

import dev.ladle.core.Redaction;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.OptionGroup;
import dev.ladle.core.option.Settings;
import dev.ladle.core.option.ValueType;
import java.util.Optional;

/** How to reach a database. The URL may hold a password, so it is shown only through {@link #toString}. */
public record ConnectionSpec(String url, Optional<String> username, Optional<Password> password) {
    public static final Option<String> CONNECT = Option.of(
                    "connect",
                    ValueType.of("URL", ConnectionSpec::jdbcUrl),
                    "The database's JDBC URL, such as jdbc:mysql://host/shop.")
            .shownAs("db.connect.string");
    public static final Option<String> USERNAME = Option.of(
                    "username", ValueType.text("NAME"), "The account to log in with.")
            .shownAs("db.username");
    public static final Option<String> PASSWORD = Option.of(
                    "password",
                    ValueType.SECRET,
                    "The account's password. Other users of the machine can see a command line, so prefer a file.")
            .shownAs("db.password");
    public static final Option<String> PASSWORD_FILE = Option.of(
                    "password-file", ValueType.text("FILE"), "A file that holds the password.")
            .shownAs("db.password.file");
    public static final Option<String> PASSWORD_ENV =
            Option.of("password-env", ValueType.text("VARIABLE"), "An environment variable that holds the password.");

    static final OptionGroup OPTIONS =
            OptionGroup.of("Connection", CONNECT, USERNAME, PASSWORD, PASSWORD_FILE, PASSWORD_ENV);

    /** Where a password is to be found when the time comes to connect. */
    public sealed interface Password {
        record Typed(String text) implements Password {
            @Override
            public String toString() {
                return Redaction.MASK;
            }
        }

        record InFile(String path) implements Password {}

        record InVariable(String name) implements Password {}
    }

    public static ConnectionSpec from(Settings settings) {
        settings.allowOneOf(PASSWORD, PASSWORD_FILE, PASSWORD_ENV);
        Optional<Password> password = settings.find(PASSWORD)
                .<Password>map(Password.Typed::new)
                .or(() -> settings.find(PASSWORD_FILE).map(Password.InFile::new))
                .or(() -> settings.find(PASSWORD_ENV).map(Password.InVariable::new));
        return new ConnectionSpec(settings.require(CONNECT), settings.find(USERNAME), password);
    }

    private static String jdbcUrl(String text) {
        if (!text.strip().startsWith("jdbc:")) {
            throw new IllegalArgumentException("a JDBC URL such as jdbc:postgresql://host/shop");
        }
        return text.strip();
    }

    @Override
    public String toString() {
        return Redaction.apply(url);
    }
}
