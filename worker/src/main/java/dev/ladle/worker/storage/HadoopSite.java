package dev.ladle.worker.storage;

import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A site's Hadoop configuration. A class of its own, so that Hadoop is loaded only where there is one. */
final class HadoopSite {
    private HadoopSite() {}

    static String defaultScheme(Path directory) {
        Configuration configuration = new Configuration(false);
        configuration.addResource(
                new org.apache.hadoop.fs.Path(directory.resolve("core-site.xml").toUri()));
        return FileSystem.getDefaultUri(configuration).getScheme();
    }
}
