package dev.ladle.worker.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;

/** Reads numbers in the spelling of a batch, without making objects where they fit a long. */
public final class Numbers {
    public static final int LONG_DIGITS = 18;

    private Numbers() {}

    /** False for NaN and the infinities. */
    public static boolean isFinite(byte[] value, int start, int length) {
        return value[start + length - 1] <= '9';
    }

    /** Throws {@link ArithmeticException} if it does not fit, and {@link NumberFormatException} if it is no integer. */
    public static long toLong(byte[] value, int start, int length) {
        return length <= LONG_DIGITS
                ? unscaled(value, start, length, 0)
                : new BigDecimal(ascii(value, start, length)).longValueExact();
    }

    /** The number times ten to the scale, which must be whole and fit a long. Throws as {@link #toLong} does. */
    public static long unscaled(byte[] value, int start, int length, int scale) {
        boolean negative = length > 0 && value[start] == '-';
        long number = 0;
        int missing = scale;
        boolean fraction = false;
        for (int i = negative ? start + 1 : start; i < start + length; i++) {
            int digit = value[i] - '0';
            if (value[i] == '.' && !fraction) {
                fraction = true;
            } else if (digit < 0 || digit > 9) {
                throw new NumberFormatException();
            } else if (!fraction || missing-- > 0) {
                number = Math.addExact(Math.multiplyExact(number, 10), digit);
            } else if (digit != 0) {
                throw new ArithmeticException();
            }
        }
        for (; missing > 0; missing--) {
            number = Math.multiplyExact(number, 10);
        }
        return negative ? -number : number;
    }

    /** The fewest digits that read back as the same float, with no exponent. */
    public static String shortestFloat(String text) {
        float number = Float.parseFloat(text);
        return Float.isFinite(number) && number != 0
                ? new BigDecimal(Float.toString(number)).stripTrailingZeros().toPlainString()
                : text;
    }

    public static String ascii(byte[] value, int start, int length) {
        return new String(value, start, length, ISO_8859_1);
    }
}
