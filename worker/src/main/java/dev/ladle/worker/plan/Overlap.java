package dev.ladle.worker.plan;

import dev.ladle.core.LadleException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * What a saved job remembers of the rows just behind its last value, where late ones may yet appear.
 *
 * @param basis the table and columns that all this refers to
 * @param content the columns whose values went into the fingerprints, beside the key
 * @param floor the bottom of the overlap; without one, it reaches to the start of the table
 * @param checkpoints the last value at some earlier times, oldest first; each becomes the floor when it is old enough
 * @param seen the fingerprints of the rows between the floor and the last value, from the highest check value down
 */
@SuppressWarnings("ArrayRecordComponent") // Up to a million, which are never compared or changed.
record Overlap(String basis, List<String> content, Optional<Floor> floor, List<Checkpoint> checkpoints, long[] seen) {
    private static final int VERSION = 1;

    record Floor(String value, boolean inclusive) {}

    /** {@code rows} is how many of the rows that were seen lie at or above the value. */
    record Checkpoint(Instant time, String value, int rows) {}

    /** Raises the floor, above which only the first {@code rows} of those seen lie. */
    Overlap raised(Floor higher, int rows) {
        return new Overlap(
                basis,
                content,
                Optional.of(higher),
                checkpoints.stream().filter(point -> point.rows() < rows).toList(),
                Arrays.copyOf(seen, rows));
    }

    /** Differences between neighbours, deflated: ids that follow a pattern take almost no room. */
    String encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
            out.writeByte(VERSION);
            out.writeUTF(basis);
            out.writeInt(content.size());
            for (String column : content) {
                out.writeUTF(column);
            }
            out.writeUTF(floor.map(Floor::value).orElse(""));
            out.writeBoolean(floor.filter(Floor::inclusive).isPresent());
            out.writeInt(checkpoints.size());
            for (Checkpoint checkpoint : checkpoints) {
                out.writeLong(checkpoint.time().toEpochMilli());
                out.writeUTF(checkpoint.value());
                out.writeInt(checkpoint.rows());
            }
            out.writeInt(seen.length);
            for (int i = 0; i < seen.length; i++) {
                out.writeLong(seen[i] - (i == 0 ? 0 : seen[i - 1]));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static Overlap decode(String text) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(text)))))) {
            if (in.readByte() != VERSION) {
                throw LadleException.failed(
                        "The job's last value was saved by a newer version of Ladle.",
                        "Upgrade Ladle on this machine.");
            }
            String basis = in.readUTF();
            List<String> content = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                content.add(in.readUTF());
            }
            Optional<Floor> floor = Optional.of(new Floor(in.readUTF(), in.readBoolean()))
                    .filter(read -> !read.value().isEmpty());
            List<Checkpoint> checkpoints = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                checkpoints.add(new Checkpoint(Instant.ofEpochMilli(in.readLong()), in.readUTF(), in.readInt()));
            }
            long[] seen = new long[in.readInt()];
            for (int i = 0; i < seen.length; i++) {
                seen[i] = in.readLong() + (i == 0 ? 0 : seen[i - 1]);
            }
            return new Overlap(basis, content, floor, checkpoints, seen);
        } catch (IOException e) {
            throw LadleException.cannot("read the job's last value", e);
        }
    }
}
