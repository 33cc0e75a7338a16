package dev.ladle.worker.storage;

import static java.util.Objects.requireNonNullElse;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.TextFiles;
import dev.ladle.core.spec.HadoopSpec;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** What needs Hadoop's configuration. It is a class of its own, so that Hadoop is loaded only where a site has one. */
public final class HadoopSite {
    private final Configuration configuration = new Configuration();

    public HadoopSite(HadoopSpec spec, Environment environment) {
        environment
                .variable("HADOOP_CONF_DIR")
                .ifPresent(directory -> Stream.of("core-site.xml", "hdfs-site.xml")
                        .map(name -> Path.of(directory, name))
                        .filter(Files::exists)
                        .forEach(file -> load(configuration, file)));
        spec.properties().forEach(configuration::set);
    }

    /** The properties of XML files, of which later ones win. */
    public static Map<String, String> properties(List<Path> files) {
        Configuration configuration = new Configuration(false);
        files.forEach(file -> load(configuration, file));
        return configuration.getPropsWithPrefix("");
    }

    private static void load(Configuration configuration, Path file) {
        if (!Files.isRegularFile(file)) {
            throw LadleException.invalid(file + " does not exist.", "");
        }
        try {
            configuration.addResource(
                    new org.apache.hadoop.fs.Path(file.toAbsolutePath().toUri()));
            configuration.size(); // Parses it now, while it is known which file this is.
        } catch (RuntimeException e) {
            throw LadleException.invalid(
                    "%s is not a Hadoop configuration: %s"
                            .formatted(file, requireNonNullElse(e.getCause(), e).getMessage()),
                    "");
        }
    }

    String defaultScheme() {
        return FileSystem.getDefaultUri(configuration).getScheme();
    }

    /** The text of a small file; empty if it does not exist. */
    public Optional<String> read(String path) {
        org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(path);
        try (InputStream in = file.getFileSystem(configuration).open(file)) {
            return Optional.of(TextFiles.read(in, path));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw LadleException.cannot("read " + path, e);
        }
    }

    public Optional<String> credential(String alias) {
        try {
            return Optional.ofNullable(configuration.getPassword(alias)).map(String::new);
        } catch (IOException e) {
            throw LadleException.cannot(
                    "read the credential providers", e.getCause() instanceof IOException cause ? cause : e);
        }
    }
}
