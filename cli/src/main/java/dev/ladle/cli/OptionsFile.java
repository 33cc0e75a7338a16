package dev.ladle.cli;

import dev.ladle.core.LadleException;
import java.util.ArrayList;
import java.util.List;

/** Sqoop's options file: a word on each line, with # for comments and a backslash to continue a line. */
final class OptionsFile {
    private OptionsFile() {}

    static List<String> parse(String text, String file) {
        List<String> words = new ArrayList<>();
        StringBuilder continued = new StringBuilder();
        int number = 0;
        for (String raw : text.lines().toList()) {
            String line = raw.strip();
            number++;
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            if (line.endsWith("\\")) {
                continued.append(line, 0, line.length() - 1);
            } else {
                words.add(word(continued + line, file + ":" + number));
                continued.setLength(0);
            }
        }
        if (!continued.isEmpty()) {
            throw LadleException.invalid(
                    "%s:%d: The last line ends in a backslash.".formatted(file, number),
                    "Remove it, or add the line that it continues to.");
        }
        return words;
    }

    // Messages never quote the line, which may be a password.
    private static String word(String line, String origin) {
        if (Words.withPlainDashes(line).matches("--[a-z][\\w-]+\\s.*|-m\\s.*")) {
            throw LadleException.invalid(
                    origin + ": A flag and its value share a line.", "Put the value on a line of its own.");
        }
        char first = line.charAt(0);
        if (first != '"' && first != '\'') {
            return line;
        }
        int close = line.lastIndexOf(first);
        if (close == 0) {
            throw LadleException.invalid(
                    origin + ": A quote is opened and never closed.", "Close it on the same line.");
        }
        return close == line.length() - 1 ? line.substring(1, close) : line;
    }
}
