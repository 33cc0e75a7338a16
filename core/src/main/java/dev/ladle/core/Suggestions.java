package dev.ladle.core;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds what a misspelt name was meant to be. */
public final class Suggestions {
    private Suggestions() {}

    /** "Did you mean …?" for the nearest of the known names, or {@code otherwise} if none is near. */
    public static String didYouMean(String typed, Collection<String> known, String otherwise) {
        int tolerance = Math.max(2, typed.length() / 3);
        return known.stream()
                .filter(name ->
                        Math.abs(name.length() - typed.length()) <= tolerance && distance(typed, name) <= tolerance)
                .min(Comparator.comparingInt(name -> distance(typed, name)))
                .map(name -> "Did you mean " + name + "?")
                .orElse(otherwise);
    }

    // Levenshtein's, blind to case.
    private static int distance(String typed, String name) {
        int[] row = IntStream.rangeClosed(0, name.length()).toArray();
        for (int i = 0; i < typed.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < name.length(); j++) {
                int replaced = diagonal + (typed.regionMatches(true, i, name, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[name.length()];
    }
}
