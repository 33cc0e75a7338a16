package dev.ladle.core.option;

import dev.ladle.core.LadleException;
import dev.ladle.core.Redaction;

/**
 * An option's text, exactly as it was typed.
 *
 * @param origin where it was typed, such as {@code orders.yaml:7}; empty for the command line
 */
public record Setting(Option<?> option, String text, String origin) {
    public static Setting of(Option<?> option, String text) {
        return new Setting(option, text, "");
    }

    public Setting withText(String other) {
        return new Setting(option, other, origin);
    }

    /** The text with any password hidden. */
    public String shown() {
        return option.type().trait() == ValueType.Trait.SECRET ? Redaction.MASK : Redaction.apply(text);
    }

    public boolean holdsSecret() {
        return option.type().trait() == ValueType.Trait.SECRET || !shown().equals(text);
    }

    /** An error about this setting, which says where it was typed. */
    public LadleException problem(String cause, String cure) {
        return LadleException.invalid(origin.isEmpty() ? cause : origin + ": " + cause, cure);
    }

    @Override
    public String toString() {
        return option + " " + shown();
    }
}
