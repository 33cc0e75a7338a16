package dev.ladle.worker.run;

import java.io.Serializable;

/**
 * One statement's rows, and the files that they go to.
 *
 * @param range says which rows these are, for people
 * @param parts how many files the rows are dealt to, numbered from {@code firstPart}
 * @param counted how many rows there are, so that the files can be filled one after another; or 0 to deal them out as they come
 */
public record Split(String sql, String range, int firstPart, int parts, long counted) implements Serializable {}
