package dev.ladle.core.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladle.core.LadleHome;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.TextLayout;
import dev.ladle.core.spec.FormatSpec;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.Incremental;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqoopJobsTest {
    @Test
    void storedPropertiesBecomeOptionsAgain(@TempDir Path directory) throws IOException {
        String script = row("sqoop.tool", "import", "schema")
                + row("mapreduce.job.queuename", "night", "config")
                + Stream.of(
                                "db.connect.string=jdbc:mysql://db/shop",
                                "db.table=orders",
                                "db.where.clause=city = ''Ume\\u00e5''",
                                "split.limit=null",
                                "direct.import=false",
                                "incremental.mode=DateLastModified",
                                "incremental.col=changed",
                                "incremental.last.value=2020-01-01 00:00:00.0",
                                "merge.key.col=id",
                                "hdfs.file.format=ParquetFile",
                                "codegen.output.delimiters.field=9",
                                "codegen.output.delimiters.record=10",
                                "null.string=",
                                "map.column.java.id=Long")
                        .map(pair -> row(pair.split("=", 2)[0], pair.split("=", 2)[1], "SqoopOptions"))
                        .collect(joining());
        Files.writeString(directory.resolve("metastore.db.script"), script);
        Files.writeString(
                directory.resolve("metastore.db.log"),
                "/*C1*/DELETE FROM SQOOP_SESSIONS WHERE JOB_NAME='it''s' AND PROPNAME='incremental.last.value' AND PROPVAL='x' AND PROPCLASS='SqoopOptions'\n"
                        + row("incremental.last.value", "2021-06-01 00:00:00.0", "SqoopOptions"));

        JobDefinition job = SqoopJobs.convert(SqoopMetastore.read(directory).get(0), ZoneOffset.UTC, directory)
                .checked(new LadleHome(directory));

        ImportSpec spec = ImportSpec.from(job.settings());
        assertThat(job.name()).isEqualTo("it's");
        assertThat(spec.selection().where()).contains("city = 'Umeå'");
        assertThat(spec.incremental())
                .contains(new Incremental(
                        Incremental.Mode.LASTMODIFIED,
                        "changed",
                        Optional.of("2021-06-01 00:00:00.0"),
                        Duration.ofHours(1),
                        List.of("id"),
                        false));
        assertThat(spec.format())
                .extracting(FormatSpec::format, FormatSpec::types, FormatSpec::javaTypes)
                .containsExactly(FileFormat.PARQUET, FormatSpec.Types.SQOOP, Map.of("id", ColumnType.LONG));
        assertThat(spec.text().layout())
                .extracting(TextLayout::field, TextLayout::nullString)
                .containsExactly("\t", "");
        assertThat(spec.connection().hadoop().properties()).containsOnlyKeys("mapreduce.job.queuename");
    }

    private static String row(String property, String value, String kind) {
        return "INSERT INTO SQOOP_SESSIONS VALUES('it''s','%s','%s','%s')\n".formatted(property, value, kind);
    }
}
