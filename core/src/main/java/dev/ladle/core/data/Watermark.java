package dev.ladle.core.data;

/**
 * How far a saved incremental job has come.
 *
 * @param lastValue the highest value of the check column that was delivered, in the database's spelling
 * @param overlap what the worker remembers of the rows just behind that value, in order to recognise late ones; empty
 *     if the value was typed, since nothing behind a typed value is ever read
 */
public record Watermark(String lastValue, String overlap) {
    public static Watermark typed(String lastValue) {
        return new Watermark(lastValue, "");
    }
}
