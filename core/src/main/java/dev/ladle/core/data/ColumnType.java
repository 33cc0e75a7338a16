package dev.ladle.core.data;

/**
 * What a column holds, and how its values are spelled on their way from a source to a format.
 *
 * <p>Values travel as bytes, in the spelling that databases send. That costs nothing to produce, and holds what no
 * primitive can: NaN in a decimal, an infinite or zero date, a year BC, an unsigned 64-bit integer.
 */
public enum ColumnType {
    /** {@code 0} or {@code 1}. */
    BOOLEAN,
    /** MySQL's TINYINT(1): usually a boolean, but it holds any number from -128 to 255. */
    FLAG,
    /** Digits that fit 32 bits. */
    INT,
    /** Digits that fit 64 bits. */
    LONG,
    /** Digits up to 2^64 - 1. */
    UNSIGNED_LONG,
    /** Digits with no exponent, or {@code NaN}, {@code Infinity} or {@code -Infinity}. */
    DECIMAL,
    /** A decimal that Sqoop presents as a double. */
    MONEY,
    /** Whatever {@link Float#parseFloat} reads. */
    FLOAT,
    /** Whatever {@link Double#parseDouble} reads. */
    DOUBLE,
    /** {@code 2024-02-29}, or the database's spelling of a day that has no such form. */
    DATE,
    /** {@code 23:59:59} with any fraction. MySQL's may be negative or exceed a day. */
    TIME,
    /** A date and a time of day, with a space between them and no zone. */
    TIMESTAMP,
    /** A timestamp with an offset such as {@code +02} or {@code -03:30}; without one it is in the column's zone. */
    INSTANT,
    /** UTF-8 text. Types that only their database knows, such as arrays and JSON, are their text. */
    STRING,
    /** The bytes themselves. */
    BINARY;

    public boolean isInteger() {
        return this == INT || this == LONG || this == UNSIGNED_LONG;
    }

    public boolean isNumber() {
        return isInteger() || this == DECIMAL || this == FLOAT || this == DOUBLE;
    }

    /** Whether values begin with a date. */
    public boolean isDated() {
        return this == DATE || this == TIMESTAMP || this == INSTANT;
    }
}
