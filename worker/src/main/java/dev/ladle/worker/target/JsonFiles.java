package dev.ladle.worker.target;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.ladle.core.LadleException;
import dev.ladle.worker.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The records that Ladle keeps beside data. Jackson's small edition starts in a fraction of the large one's time. */
public final class JsonFiles {
    private static final JSON FORMAT = JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT);

    private JsonFiles() {}

    static <T> T read(Location file, Class<T> type) throws IOException {
        return read(file.open(), file.toString(), type);
    }

    public static <T> T read(InputStream in, String name, Class<T> type) throws IOException {
        try (in) {
            return FORMAT.beanFrom(type, in);
        } catch (JsonProcessingException e) {
            throw LadleException.failed(
                    "%s is damaged: %s".formatted(name, e.getOriginalMessage()), "Restore it, or delete it.", e);
        }
    }

    static void write(Location file, Object value) throws IOException {
        try (OutputStream out = file.create()) {
            out.write(bytes(value));
        }
    }

    public static String line(Object value) throws IOException {
        return JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(value);
    }

    public static byte[] bytes(Object value) throws IOException {
        return FORMAT.asBytes(value);
    }
}
