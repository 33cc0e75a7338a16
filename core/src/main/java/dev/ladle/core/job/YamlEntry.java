package dev.ladle.core.job;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ladle.core.LadleException;
import dev.ladle.core.Suggestions;
import dev.ladle.core.option.Option;
import dev.ladle.core.option.Setting;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A key and its value in a YAML file. Values stay the text that was typed, so {@code no}, {@code 010} and {@code 12:30}
 * are never taken for a boolean or a number.
 */
record YamlEntry(String file, int line, String key, Node value) {
    /** The top-level entries of a document; none if it is empty. */
    static List<YamlEntry> parse(String text, String file) {
        try {
            Node root = new Yaml(new LoaderOptions()).compose(new StringReader(text));
            return root == null ? List.of() : new YamlEntry(file, 1, "The file", root).entries();
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, which may hold a password. So may the name of an alias or
            // tag.
            String problem = e.getProblem().replaceFirst("(alias|tag|handle)\\b.*", "$1");
            int line =
                    requireNonNullElse(e.getContextMark(), e.getProblemMark()).getLine() + 1;
            throw LadleException.invalid(
                    "%s:%d: This is not valid YAML: %s.".formatted(file, mistakenLine(e, line), problem),
                    "Indent with spaces, and put single quotes around a value that starts with * or @ or holds ': '.");
        } catch (YAMLException e) {
            throw LadleException.invalid(
                    "%s: This is not valid YAML: %s.".formatted(file, e.getMessage()), "Save it as plain UTF-8 text.");
        }
    }

    // An unclosed quote or a missing colon is noticed lines after it; anything else, where it stands.
    private static int mistakenLine(MarkedYAMLException e, int contextLine) {
        boolean noticedLate = e.getContext() != null && e.getContext().startsWith("while scanning");
        return noticedLate ? contextLine : e.getProblemMark().getLine() + 1;
    }

    String origin() {
        return file + ":" + line;
    }

    LadleException problem(String cause, String cure) {
        return LadleException.invalid(origin() + ": " + cause, cure);
    }

    List<YamlEntry> entries() {
        if (!(value instanceof MappingNode mapping)) {
            throw problem(
                    key + " must hold lines of the form 'key: value'.",
                    "Check the indentation, and the space after each colon.");
        }
        Map<String, YamlEntry> entries = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            int keyLine = pair.getKeyNode().getStartMark().getLine() + 1;
            YamlEntry entry = new YamlEntry(
                    file,
                    keyLine,
                    new YamlEntry(file, keyLine, "A key", pair.getKeyNode()).text(),
                    pair.getValueNode());
            YamlEntry earlier = entries.putIfAbsent(entry.key, entry);
            if (earlier != null) {
                throw entry.problem(
                        "%s is already set on line %d.".formatted(entry.key, earlier.line), "Remove one of the two.");
            }
        }
        return List.copyOf(entries.values());
    }

    String text() {
        if (!(value instanceof ScalarNode scalar)) {
            throw problem(key + " takes a single value.", "If the value starts with [ or {, put quotes around it.");
        }
        if (!scalar.getTag().startsWith(Tag.PREFIX)) {
            throw problem(
                    key + " starts with an exclamation mark, which YAML takes for a tag.",
                    "Put single quotes around the value.");
        }
        if (scalar.isPlain() && scalar.getValue().isEmpty()) {
            throw problem(
                    key + " has no value.",
                    "Give it one, or remove the line. A value that starts with #, ! or & needs quotes, and '' is the empty text.");
        }
        return scalar.getValue();
    }

    /** The items of a sequence, or else the one value. */
    List<String> texts() {
        return value instanceof SequenceNode sequence
                ? sequence.getValue().stream()
                        .map(item -> new YamlEntry(file, line, "An item of " + key, item).text())
                        .toList()
                : List.of(text());
    }

    /** Reads this entry as the setting of one of the options. */
    Setting toSetting(List<Option<?>> options, String hint) {
        Option<?> option = options.stream()
                .filter(known -> known.names().contains(key))
                .findFirst()
                .orElseThrow(() -> unknown(options.stream().map(Option::name).toList(), hint));
        String text = switch (option.type().trait()) {
            case LIST, REPEATED -> value instanceof MappingNode ? pairs(",") : String.join(",", texts());
            case PAIRS -> value instanceof MappingNode ? pairs("\n") : String.join("\n", texts());
            case PLAIN, SECRET -> text();
        };
        return new Setting(option, text, origin());
    }

    private String pairs(String separator) {
        return entries().stream().map(pair -> pair.key + "=" + pair.text()).collect(joining(separator));
    }

    LadleException unknown(List<String> knownKeys, String hint) {
        return problem("Unknown key '%s'.".formatted(key), Suggestions.didYouMean(key, knownKeys, hint));
    }
}
