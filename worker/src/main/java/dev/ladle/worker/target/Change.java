package dev.ladle.worker.target;

import java.util.Map;
import java.util.Set;

/**
 * What a run does to a directory.
 *
 * @param added the staged files
 * @param removed the names of files whose rows the staged ones replace
 * @param keyRanges what a merge has learnt of the files that stay, by name
 */
public record Change(Manifest.Group added, Set<String> removed, Map<String, String> keyRanges) {
    public static Change adding(Manifest.Group added) {
        return new Change(added, Set.of(), Map.of());
    }

    boolean isEmpty() {
        return added.files().isEmpty() && removed.isEmpty();
    }
}
