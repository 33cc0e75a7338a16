package dev.ladle.core;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The directory that holds Ladle's state. What Ladle creates in it is private to its owner. */
public record LadleHome(Path root) {
    /** Returns a subdirectory, after creating it if need be. */
    public Path privateDirectory(String name) {
        try {
            return Files.createDirectories(
                    root.resolve(name),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw LadleException.cannot("use %s as LADLE_HOME".formatted(root), e);
        }
    }

    /** Returns the text of a file, which the first caller fills with 256 random bits. */
    public String randomSecret(String name) {
        Path file = root.resolve(name);
        try {
            if (!Files.exists(file)) {
                // Linking publishes a whole file and never replaces that of a process which came first.
                Path draft = Files.createTempFile(privateDirectory(""), name, ".new");
                try {
                    Files.writeString(draft, RandomTokens.next() + "\n", StandardOpenOption.SYNC);
                    Files.createLink(file, draft);
                } catch (FileAlreadyExistsException rivalWon) {
                    // Its secret serves as well.
                } finally {
                    Files.delete(draft);
                }
            }
        } catch (IOException e) {
            throw LadleException.cannot("write " + file, e);
        }
        String secret = TextFiles.read(file).strip();
        if (secret.isEmpty()) {
            throw LadleException.failed(file + " is empty.", "Restore it, or delete it to have a new one made.");
        }
        return secret;
    }
}
