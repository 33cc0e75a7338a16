package dev.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladle.core.Environment;
import dev.ladle.core.job.JobYaml;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.Settings;
import dev.ladle.core.spec.ConnectionSpec;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.Parallelism;
import dev.ladle.core.spec.Selection;
import dev.ladle.core.spec.Tool;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlagsTest {
    @TempDir
    Path directory;

    private final StringWriter errors = new StringWriter();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--table t --num-mappers 2 --where a=1",
                "--table=t -m2 --where=a=1",
                "-table t --m 2 -where a=1",
                "–table t —num-mappers 2 --where “a=1”",
                "--table \"t\" -m 2 -- --where=‘a=1’",
            })
    void takesEverySpelling(String line) {
        Settings settings = parse(line).settings();

        assertThat(settings.require(Selection.TABLE)).isEqualTo("t");
        assertThat(settings.require(Parallelism.MAPPERS)).isEqualTo(2);
        assertThat(settings.require(Selection.WHERE)).isEqualTo("a=1");
    }

    @Test
    void flagsAndYamlFillTheSameSpec() {
        String yaml =
                "import: {connect: 'jdbc:h2:shop', table: t, columns: [a, b], append: true, null-string: '\\\\N'}";

        assertThat(ImportSpec.from(parse("--connect jdbc:h2:shop --table t --columns a,b --append --null-string \\\\N")
                        .settings()))
                .isEqualTo(ImportSpec.from(JobYaml.parse("t", yaml, "t.yaml", directory, setting -> setting)
                        .settings()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "@file", "${HOME}", "–x", "a\"b\"", "-minus", "“"})
    void aValueStaysAsItIs(String value) {
        assertThat(parse("-m 1 --password " + value).settings().require(ConnectionSpec.PASSWORD))
                .isEqualTo(value);
    }

    @Test
    void curlyQuotesHoldWordsTogether() {
        assertThat(parse("--where “name = 'a b' ”").settings().require(Selection.WHERE))
                .isEqualTo("name = 'a b' ");
    }

    @Test
    void theFirstOfARepeatedOptionCounts() {
        assertThat(parse("--table a --table b").settings().require(Selection.TABLE))
                .isEqualTo("a");
        assertThat(errors.toString()).contains("--table is given more than once");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      --targetdir out         | Did you mean --target-dir?
      --pasword=s3cret        | Did you mean --password?
      --password my s3cret    | stray word after --password
      --where --table t       | --where needs a value
      --table                 | --table needs a value
      """)
    void aMistakeIsNamedWithoutItsValue(String line, String message) {
        assertThatThrownBy(() -> parse(line)).hasMessageContaining(message).hasMessageNotContaining("s3cret");
    }

    @Test
    void anOptionsFileIsExpandedInPlace() throws IOException {
        Files.writeString(
                directory.resolve("a.opts"),
                "\uFEFF# note\r\n–table\r\n't'\r\n\r\n  --where\r\na = 1 \\\r\n  AND b = 'x'");

        Settings settings = parse("--options-file a.opts --table other").settings();

        assertThat(settings.require(Selection.TABLE)).isEqualTo("t");
        assertThat(settings.require(Selection.WHERE)).isEqualTo("a = 1 AND b = 'x'");
    }

    @Test
    void everyCommandHasHelpForEachOfItsOptions() {
        for (String name : Commands.NAMES) {
            Command.Usage usage = Commands.named(name).usage();
            assertThat(Help.of(usage))
                    .contains(Flags.groupsOf(usage).stream()
                            .flatMap(group -> group.options().stream())
                            .filter(option -> option.support() == Option.Support.IMPLEMENTED)
                            .map(Option::toString)
                            .toList());
        }
    }

    private Flags parse(String line) {
        List<String> args = Words.tidy(List.of(line.split(" ")), new Environment(directory, Map.of()));
        return Flags.parse(new ToolCommand(Tool.IMPORT).usage(), args, new Terminal(new StringWriter(), errors, false));
    }
}
