package dev.ladle.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ladle's files, as other programs read them. */
class FormatsIT {
    private static final List<String> FORMATS =
            List.of("--as-textfile", "--as-avrodatafile", "--as-parquetfile", "--as-orcfile", "--as-sequencefile");

    @AutoClose
    final Sandbox sandbox = new Sandbox();

    private TestDatabase beds(int rows) {
        return sandbox.database(Engine.POSTGRES)
                .execute("CREATE TABLE beds AS SELECT n::int AS id, 'bed ' || n AS name FROM "
                        + Engine.POSTGRES.numbers(rows));
    }

    @Test
    void duckDbReadsLogicalTypesFromPostgres() throws SQLException {
        TestDatabase database = sandbox.database(Engine.POSTGRES).execute("""
        CREATE TABLE t AS SELECT TRUE AS "a b", (-1.5)::numeric(9, 2) AS small, (-12345678901234567890.5)::numeric(38, 2) AS wide, 'NaN'::numeric AS free,
          12.5::money AS cash, '-Infinity'::float8 AS low, '0044-03-15 BC'::date AS ides, 'infinity'::date AS never,
          '1969-12-31 23:59:59.000001'::timestamp AS clock, '2023-11-05 06:30+00'::timestamptz AS instant, '24:00'::time AS late, '\\x00ff'::bytea AS raw""");
        sandbox.setVariable("TZ", "America/New_York");

        sandbox.ladle("import", database, "--table t --as-parquetfile").exits(0);

        assertThat(duckDb("SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM 't/*.parquet')"))
                .containsExactly(
                        "a b BOOLEAN",
                        "small DECIMAL(9,2)",
                        "wide DECIMAL(38,2)",
                        "free VARCHAR",
                        "cash DECIMAL(19,2)",
                        "low DOUBLE",
                        "ides DATE",
                        "never DATE",
                        "clock TIMESTAMP",
                        "instant TIMESTAMP WITH TIME ZONE",
                        "late VARCHAR",
                        "raw BLOB");
        assertThat(
                        duckDb(
                                "SELECT concat_ws('|', *COLUMNS(*)) FROM (SELECT * REPLACE (epoch_us(instant) AS instant) FROM 't/*.parquet')"))
                .containsExactly(
                        "true|-1.50|-12345678901234567890.50|NaN|12.50|-inf|0044-03-15 (BC)|infinity|1969-12-31 23:59:59.000001|1699165800000000|24:00:00|\\x00\\xFF");
    }

    @Test
    void duckDbReadsUnsignedNumbersFromMySql() throws SQLException {
        TestDatabase database = sandbox.database(Engine.MYSQL).execute("""
        CREATE TABLE t (a TINYINT UNSIGNED, b INT UNSIGNED, c BIGINT UNSIGNED, d TINYINT(1), e DECIMAL(65, 0) UNSIGNED, f DATETIME(6), g DECIMAL(4, 4));
        INSERT INTO t VALUES (250, 4100000000, 18446744073709551615, -4, 1e50, '9999-12-31 23:59:59.999999', 0.9999)""");

        sandbox.ladle("import", database, "--table t --as-parquetfile").exits(0);

        assertThat(duckDb("SELECT concat_ws('|', *COLUMNS(*), typeof(f), typeof(g)) FROM 't/*.parquet'"))
                .containsExactly("250|4100000000|18446744073709551615|-4|1" + "0".repeat(50)
                        + "|9999-12-31 23:59:59.999999|.9999|TIMESTAMP|DECIMAL(4,4)");
    }

    @ParameterizedTest
    @CsvSource({
        "none, UNCOMPRESSED",
        "gzip, GZIP",
        "org.apache.hadoop.io.compress.SnappyCodec, SNAPPY",
        "lz4, LZ4_RAW",
        "zstd, ZSTD"
    })
    void duckDbReadsEachParquetCodec(String codec, String stored) throws SQLException {
        sandbox.ladle("import", beds(30_000), "--table beds --as-parquetfile --compression-codec", codec)
                .exits(0);

        assertThat(duckDb("SELECT DISTINCT compression FROM parquet_metadata('beds/*.parquet')"))
                .containsExactly(stored);
        assertThat(duckDb("SELECT count(DISTINCT id) FROM 'beds/*.parquet' WHERE name = 'bed ' || id"))
                .containsExactly("30000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "deflate", "bzip2", "snappy", "lz4"})
    void hadoopReadsTextAndSequenceFiles(String codec) throws Exception {
        TestDatabase database = beds(90_000);
        sandbox.sqoop("import", database, "--table beds -m 1 --compression-codec", codec)
                .exits(0);
        sandbox.sqoop(
                        "import",
                        database,
                        "--table beds -m 1 --target-dir seq --as-sequencefile --bindir . --compression-codec",
                        codec)
                .exits(0);
        List<String> rows = database.rows("SELECT * FROM beds");

        Path text = sandbox.parts("beds").get(0);
        var hadoopCodec =
                new CompressionCodecFactory(new Configuration()).getCodec(new org.apache.hadoop.fs.Path(text.toUri()));
        try (InputStream in = codec.equals("none")
                ? Files.newInputStream(text)
                : hadoopCodec.createInputStream(Files.newInputStream(text))) {
            assertThat(new String(in.readAllBytes(), UTF_8).lines().toList()).isEqualTo(rows);
        }
        assertThat(readSequenceFile("beds.jar", "seq")).isEqualTo(rows);
    }

    @Test
    void theGeneratedClassReadsEveryTypeAndCompilesWithJavac() throws Exception {
        TestDatabase database = sandbox.database(Engine.MYSQL).execute("""
        CREATE TABLE t (`class` INT, java BIGINT, `a b` DECIMAL(40, 2), ab DECIMAL(5, 2), `in` FLOAT, größe DOUBLE, `*/` BOOLEAN, d DATE, t TIME,
          ts DATETIME(6), v VARBINARY(2), b BLOB, s TEXT, n INT);
        INSERT INTO t VALUES (1, 2, 1e30, -0.5, 1.5, 2.5, TRUE, '1500-03-01', '01:02:03', '2020-01-01 00:00:00.123456', 'a', 'b', 'é', NULL)""");
        sandbox.setVariable("TZ", ZoneId.systemDefault().getId());

        sandbox.sqoop("codegen", database, "--table t --class-name shop.Row --outdir src --bindir lib")
                .exits(0);
        sandbox.sqoop(
                        "import",
                        database,
                        "--table t --as-sequencefile -m 1 --class-name shop.Row --jar-file lib/shop.Row.jar")
                .exits(0);

        assertThat(readSequenceFile("lib/shop.Row.jar", "t"))
                .containsExactly("1,2,1" + "0".repeat(30)
                        + ".00,-0.50,1.5,2.5,true,1500-03-01,01:02:03,2020-01-01 00:00:00.123456,61,62,é,null");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-encoding",
                                "UTF-8",
                                "-proc:none",
                                "-cp",
                                jarOf(Writable.class).toString(),
                                sandbox.path("src/shop/Row.java").toString()))
                .isZero();
        assertThat(sandbox.sqoop(
                                "import",
                                database,
                                "--table t --target-dir other --class-name shop.Row --jar-file lib/shop.Row.jar --fields-terminated-by |")
                        .exits(2)
                        .stderr())
                .contains("other delimiters");
    }

    @Test
    void sqoopAndLadleDifferOnlyInTheirTypes() throws IOException {
        TestDatabase database = sandbox.database(Engine.POSTGRES)
                .execute(
                        "CREATE TABLE t AS SELECT 1.50::numeric(4, 2) AS price, '1970-01-01 00:00:01.0019'::timestamp AS at");

        assertThat(sandbox.sqoop("import", database, "--table t --as-avrodatafile")
                        .exits(1)
                        .stderr())
                .contains("row 1", "column at", "--truncate-timestamps");
        sandbox.sqoop("job --create t -- import", database, "--table t --as-avrodatafile --truncate-timestamps")
                .exits(0);
        sandbox.ladle("job --exec t").exits(0);
        sandbox.ladle("import", database, "--table t --as-avrodatafile --target-dir logical")
                .exits(0);

        assertThat(firstAvroRecord("t").toString()).isEqualTo("{\"price\": \"1.50\", \"at\": 1001}");
        assertThat(sandbox.path("t.avsc")).content().contains("\"tableName\" : \"t\"");
        GenericRecord logical = firstAvroRecord("logical");
        assertThat(logical.get("at")).isEqualTo(1_001_900L);
        assertThat(logical.getSchema().toString())
                .contains("local-timestamp-micros", "\"logicalType\":\"decimal\",\"precision\":4,\"scale\":2");
    }

    @Test
    void aZeroDateIsKeptOrRefusedButNeverReplacedUnasked() {
        TestDatabase database = sandbox.database(Engine.MYSQL)
                .execute(
                        "SET sql_mode = ''; CREATE TABLE t (d DATE); INSERT INTO t VALUES ('0000-00-00'), ('2030-00-09')");

        for (String format : FORMATS.subList(1, FORMATS.size())) {
            assertThat(sandbox.ladle("import", database, "--table t", format)
                            .exits(1)
                            .stderr())
                    .contains("--map-column-java d=String");
        }
        sandbox.ladle("import", database, "--table t --as-orcfile --map-column-java d=String")
                .exits(0);
        sandbox.ladle(
                        "import --connect",
                        database.url() + "?zeroDateTimeBehavior=CONVERT_TO_NULL",
                        database,
                        "--table t --target-dir asked")
                .exits(0);

        assertThat(sandbox.ladle("inspect t").exits(0).stdout()).contains("0000-00-00", "2030-00-09");
        assertThat(sandbox.lines("asked")).containsExactly("null", "2030-00-09");
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES", "H2"})
    void valuesOfFourMegabytesFitASmallHeap(Engine engine) {
        // Hexadecimal digests, which no codec makes much smaller, after rows that suggest that all are tiny.
        String large = switch (engine) {
            case POSTGRES -> "n || repeat((SELECT string_agg(md5(i::text), '') FROM generate_series(1, 12500) i), 10)";
            case H2 -> "n || REPEAT(RAWTOHEX(SECURE_RAND(200000)), 10)";
            default ->
                "CONCAT(n, REPEAT((SELECT GROUP_CONCAT(SHA2(n, 256) SEPARATOR '') FROM " + engine.numbers(6250)
                        + "), 10))";
        };
        int count = engine == Engine.H2 ? 40 : 150;
        TestDatabase database = sandbox.database(engine)
                .execute(
                        "%s CREATE TABLE t (id INT PRIMARY KEY, v %s); INSERT INTO t SELECT n, 'x' FROM %s; INSERT INTO t SELECT 5000 + n, %s FROM %s"
                                .formatted(
                                        engine.isMySql() ? "SET group_concat_max_len = 1000000;" : "",
                                        engine.isMySql() ? "LONGTEXT" : engine == Engine.H2 ? "CLOB" : "TEXT",
                                        engine.numbers(5000),
                                        large,
                                        engine.numbers(count)));
        sandbox.setVariable("LADLE_JAVA_OPTS", engine == Engine.H2 ? "-Xmx128m" : "-Xmx512m");

        for (String format : engine == Engine.POSTGRES ? FORMATS : FORMATS.subList(0, 1)) {
            String codec = format.equals("--as-orcfile") ? "snappy" : "none";
            assertThat(sandbox.ladle(
                                    "import",
                                    database,
                                    "--table t --delete-target-dir --compression-codec",
                                    codec,
                                    format)
                            .exits(0)
                            .stderr())
                    .contains("Retrieved " + (5000 + count));
        }
    }

    @Test
    void largeObjectsGoToSideFilesInEveryFormat() {
        TestDatabase database = sandbox.database(Engine.MYSQL)
                .execute(
                        "CREATE TABLE t (id INT, b MEDIUMBLOB, v VARBINARY(30)); INSERT INTO t VALUES (1, REPEAT('a', 11), REPEAT('a', 11)), (2, 'b', 'b')");

        for (String format : FORMATS) {
            sandbox.ladle(
                            "import",
                            database,
                            "--table t -m 1 --inline-lob-limit 10 --append --validate-content",
                            format)
                    .exits(0);
        }

        assertThat(sandbox.list("t/_lob")).hasSize(FORMATS.size());
        assertThat(Sandbox.read(sandbox.path("t/part-m-00000")))
                .matches("1,\"externalLob\\(lf,_lob/large_obj_\\S+\\.lob,68,11\\)\",61( 61){10}\n2,62,62\n");
        assertThat(sandbox.ladle("inspect t").exits(0).stdout().lines())
                .contains("Rows:   10")
                .filteredOn(line -> line.matches("  1 +(0x(61){11} *){2}"))
                .hasSize(FORMATS.size());
    }

    @Test
    void inspectReadsFilesThatHaveLostTheirManifest() throws IOException {
        TestDatabase database = beds(25);
        for (String format : FORMATS.subList(0, 4)) {
            sandbox.ladle("import", database, "--table beds -z -m 2 --target-dir made", format)
                    .exits(0);
            Files.move(sandbox.path("made"), sandbox.path(format.substring(2)));

            assertThat(sandbox.ladle("inspect --rows 2", format.substring(2))
                            .exits(0)
                            .stdout())
                    .contains("Rows:   25", "bed 2")
                    .doesNotContain("bed 3");
        }
        assertThat(sandbox.ladle("inspect nowhere").exits(1).stderr()).contains("does not exist");
    }

    private List<String> duckDb(String query) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute(
                    "SET autoinstall_known_extensions = false; SET file_search_path = '" + sandbox.work() + "'");
            ResultSet result = statement.executeQuery(query);
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.getString(1));
            }
            return rows;
        }
    }

    private GenericRecord firstAvroRecord(String directory) throws IOException {
        try (DataFileReader<GenericRecord> reader =
                new DataFileReader<>(sandbox.parts(directory).get(0).toFile(), new GenericDatumReader<>())) {
            return reader.next();
        }
    }

    private List<String> readSequenceFile(String jar, String directory) throws Exception {
        Configuration configuration = new Configuration();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {sandbox.path(jar).toUri().toURL()})) {
            configuration.setClassLoader(loader);
            try (SequenceFile.Reader reader = new SequenceFile.Reader(
                    configuration,
                    SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(
                            sandbox.parts(directory).get(0).toUri())))) {
                Writable record = (Writable)
                        reader.getValueClass().getDeclaredConstructor().newInstance();
                List<String> rows = new ArrayList<>();
                while (reader.next(new LongWritable(), record)) {
                    rows.add(record.toString());
                }
                return rows;
            }
        }
    }

    static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
