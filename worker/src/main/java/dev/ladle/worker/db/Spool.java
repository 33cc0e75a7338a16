package dev.ladle.worker.db;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.core.LadleException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A private directory, which is all that a MySQL server may ask the driver to send. Those of dead processes are swept. */
public record Spool(Path directory) implements AutoCloseable {
    private static final String PREFIX = "ladle-spool-";

    public static Spool create() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            for (String name : requireNonNullElse(temporary.toFile().list(), new String[0])) {
                boolean abandoned = name.matches(PREFIX + "\\d{1,9}-\\d+")
                        && ProcessHandle.of(Long.parseLong(name.split("-")[2])).isEmpty();
                if (abandoned
                        && Files.getOwner(temporary.resolve(name), LinkOption.NOFOLLOW_LINKS)
                                .getName()
                                .equals(System.getProperty("user.name"))) {
                    new Spool(temporary.resolve(name)).close();
                }
            }
        } catch (IOException sweptByAnother) {
            // What is left can wait for the next export.
        }
        try {
            return new Spool(Files.createTempDirectory(
                            temporary, PREFIX + ProcessHandle.current().pid() + "-")
                    .toRealPath());
        } catch (IOException e) {
            throw LadleException.cannot("make a directory in " + temporary, e);
        }
    }

    @Override
    public void close() {
        Stream.of(requireNonNullElse(directory.toFile().listFiles(), new File[0]))
                .forEach(File::delete);
        directory.toFile().delete();
    }
}
