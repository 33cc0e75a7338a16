package dev.ladle.cli;

import dev.ladle.core.Environment;
import dev.ladle.core.LadleException;
import dev.ladle.core.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Makes a command line what its author meant: options files expanded, and a web page's typography undone. */
final class Words {
    private static final String OPTIONS_FILE = "--options-file";
    private static final String OPENING_QUOTES = "“‘„";
    private static final String CLOSING_QUOTES = "”’“";

    private Words() {}

    static List<String> tidy(List<String> typed, Environment environment) {
        List<String> args = new ArrayList<>();
        for (Iterator<String> words = joinCurlyQuotes(typed).iterator(); words.hasNext(); ) {
            String word = words.next();
            if (!withPlainDashes(word).split("=", 2)[0].equals(OPTIONS_FILE)) {
                args.add(word);
            } else if (word.contains("=") || words.hasNext()) {
                Path file =
                        environment.resolve(word.contains("=") ? word.substring(word.indexOf('=') + 1) : words.next());
                args.addAll(joinCurlyQuotes(OptionsFile.parse(TextFiles.read(file), file.toString())));
            } else {
                throw LadleException.invalid(OPTIONS_FILE + " needs a file.", "");
            }
        }
        return args;
    }

    /** Editors turn two hyphens into a dash. Apply this only where a flag is expected, since a value may start with one. */
    static String withPlainDashes(String word) {
        return word.isEmpty() || word.charAt(0) < '‐' ? word : word.replaceFirst("^[–—]-?", "--");
    }

    /** To a shell these are no quotes, so it keeps them and splits the words between them. */
    private static List<String> joinCurlyQuotes(List<String> words) {
        List<String> joined = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            int open = word.startsWith("-") ? word.indexOf('=') + 1 : 0;
            int kind = open < word.length() ? OPENING_QUOTES.indexOf(word.charAt(open)) : -1;
            int last = kind < 0 ? words.size() : i;
            while (last < words.size()
                    && !words.get(last)
                            .substring(last == i ? open + 1 : 0)
                            .endsWith(CLOSING_QUOTES.substring(kind, kind + 1))) {
                last++;
            }
            if (last < words.size()) {
                String quoted = String.join(" ", words.subList(i, last + 1));
                word = quoted.substring(0, open) + quoted.substring(open + 1, quoted.length() - 1);
                i = last;
            }
            joined.add(word);
        }
        return joined;
    }
}
