package dev.ladle.core.data;

/** When a text field is put in quotes. */
public enum Quoting {
    /** Where it would otherwise be misread, with inner quotes doubled. This can express every value. */
    RFC_4180,
    NEVER,
    /** Where it holds a delimiter. */
    AS_NEEDED,
    ALWAYS
}
