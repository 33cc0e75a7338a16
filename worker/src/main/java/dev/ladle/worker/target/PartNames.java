package dev.ladle.worker.target;

import dev.ladle.worker.storage.Location;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of data files, which are Sqoop's. */
public final class PartNames {
    private static final Pattern PART = Pattern.compile("(part-[mr]-)(\\d{5,9})(\\..*)?");

    private PartNames() {}

    static boolean isUnmerged(String name) {
        return name.startsWith("part-m-") && PART.matcher(name).matches();
    }

    public static String of(int number, boolean merged) {
        return (merged ? "part-r-" : "part-m-") + padded(number);
    }

    /** The number after the highest that is in use. */
    static int nextNumber(List<Location.Entry> listing) {
        return listing.stream()
                .map(entry -> PART.matcher(entry.name()))
                .filter(Matcher::matches)
                .mapToInt(part -> Integer.parseInt(part.group(2)) + 1)
                .max()
                .orElse(0);
    }

    static String renumbered(String name, int number, boolean merged) {
        return PART.matcher(name).replaceFirst(of(number, merged) + "$3");
    }

    private static String padded(int number) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, 5 - digits.length())) + digits;
    }
}
