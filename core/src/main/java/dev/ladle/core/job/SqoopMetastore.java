package dev.ladle.core.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ladle.core.LadleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the jobs of Sqoop's own metastore, which is an HSQLDB 1.8 database kept as a script of SQL statements. */
public final class SqoopMetastore {
    private static final String VALUE = "(?:'((?:[^']++|'')*+)'|NULL)";
    private static final Pattern INSERT = Pattern.compile(
            "INSERT INTO SQOOP_SESSIONS VALUES\\(" + String.join(",", VALUE, VALUE, VALUE, VALUE) + "\\)");
    private static final Pattern DELETE = Pattern.compile("DELETE FROM SQOOP_SESSIONS WHERE JOB_NAME=" + VALUE
            + " AND PROPNAME=" + VALUE + " AND .*PROPCLASS=" + VALUE);

    /** What Sqoop stored of one job: its tool, its options and its -D properties. */
    public record StoredJob(String name, String tool, Map<String, String> options, Map<String, String> properties) {}

    private SqoopMetastore() {}

    /** Takes the .sqoop directory, or the script in it. */
    public static List<StoredJob> read(Path path) {
        Path script = Files.isDirectory(path) ? path.resolve("metastore.db.script") : path;
        Map<String, Map<String, Map<String, String>>> byJobAndClass = new TreeMap<>();
        // The log holds the changes since the script was written, if Sqoop did not shut down cleanly.
        Path log = script.resolveSibling(script.getFileName().toString().replaceFirst("\\.script$", "") + ".log");
        for (Path file : Files.exists(log) ? List.of(script, log) : List.of(script)) {
            try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
                lines.forEach(
                        line -> apply(line.replaceFirst("^/\\*C\\d+\\*/", "").strip(), byJobAndClass));
            } catch (IOException e) {
                throw LadleException.invalid(
                        LadleException.cannot("read Sqoop's metastore", e).getMessage(),
                        "Give the directory that holds metastore.db.script, usually ~/.sqoop.");
            }
        }
        List<StoredJob> jobs = new ArrayList<>();
        byJobAndClass.forEach((name, classes) -> Optional.ofNullable(
                        classes.getOrDefault("schema", Map.of()).get("sqoop.tool"))
                .ifPresent(tool -> jobs.add(new StoredJob(
                        name,
                        tool,
                        classes.getOrDefault("SqoopOptions", Map.of()),
                        classes.getOrDefault("config", Map.of())))));
        return jobs;
    }

    private static void apply(String statement, Map<String, Map<String, Map<String, String>>> rows) {
        Matcher insert = INSERT.matcher(statement);
        Matcher delete = DELETE.matcher(statement);
        if (insert.matches() && insert.group(3) != null) {
            rows.computeIfAbsent(text(insert.group(1)), job -> new HashMap<>())
                    .computeIfAbsent(insert.group(4), kind -> new TreeMap<>())
                    .put(text(insert.group(2)), text(insert.group(3)));
        } else if (delete.matches()) {
            rows.getOrDefault(text(delete.group(1)), new HashMap<>())
                    .getOrDefault(delete.group(3), new HashMap<>())
                    .remove(text(delete.group(2)));
        }
    }

    /** HSQLDB writes all that is not printable ASCII as an escape. */
    private static String text(String literal) {
        return Pattern.compile("\\\\u(\\p{XDigit}{4})")
                .matcher(literal.replace("''", "'"))
                .replaceAll(escape ->
                        Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    }
}
