package dev.ladle.core.option;

import dev.ladle.core.LadleException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The options that were given to a tool, in order. Immutable. Reading one parses and checks it. */
public final class Settings {
    public static final Settings NONE = of(List.of());

    private final Map<Option<?>, Setting> given = new LinkedHashMap<>();

    private Settings(List<Setting> settings) {
        settings.forEach(setting -> given.putIfAbsent(setting.option(), setting));
    }

    /** Of two settings for one option, the first counts. */
    public static Settings of(List<Setting> settings) {
        return new Settings(settings);
    }

    public List<Setting> all() {
        return List.copyOf(given.values());
    }

    /** These settings, completed by those that they neither repeat nor rival. Properties are completed one by one. */
    public Settings over(Settings others) {
        Stream<Setting> own = given.values().stream().map(setting -> {
            Setting other = others.given.get(setting.option());
            return other != null && setting.option().type().trait() == ValueType.Trait.PAIRS
                    ? setting.withText(other.text() + "\n" + setting.text())
                    : setting;
        });
        return of(Stream.concat(
                        own,
                        others.given.values().stream()
                                .filter(other -> rivalOf(other.option()).isEmpty()))
                .toList());
    }

    public Settings with(Option<?> option, String text) {
        return of(List.of(Setting.of(option, text))).over(this);
    }

    public Settings map(UnaryOperator<Setting> change) {
        return of(given.values().stream().map(change).toList());
    }

    public Settings filter(Predicate<Setting> keep) {
        return of(given.values().stream().filter(keep).toList());
    }

    /** Whether the option was given, and not merely turned off. */
    public boolean has(Option<?> option) {
        return given.containsKey(option) && !Boolean.FALSE.equals(require(option));
    }

    /** The given value, or else the option's default. */
    public <T> Optional<T> find(Option<T> option) {
        Setting setting = given.get(option);
        if (setting == null) {
            return option.defaultText().map(option.type().parser());
        }
        try {
            return Optional.of(option.type().parser().apply(setting.text()));
        } catch (IllegalArgumentException e) {
            throw setting.problem("%s takes %s, not '%s'.".formatted(option, e.getMessage(), setting.shown()), "");
        }
    }

    public <T> T require(Option<T> option) {
        return find(option).orElseThrow(() -> problem(option, option + " is missing.", option.help()));
    }

    /** Refuses a malformed value, an option that Ladle does not support, and rivals. */
    public void check() {
        for (Option<?> option : given.keySet().stream().filter(this::has).toList()) {
            if (option.support() == Option.Support.REFUSED) {
                throw problem(option, option + " is not supported.", option.help());
            }
            rivalOf(option).ifPresent(rival -> {
                throw problem(
                        rival, "%s and %s contradict each other.".formatted(option, rival), "Remove one of them.");
            });
        }
    }

    private Optional<Option<?>> rivalOf(Option<?> option) {
        return given.keySet().stream()
                .filter(other -> other.isRivalOf(option) && has(other))
                .findFirst();
    }

    /** Refuses {@code option} without {@code partner}. */
    public void needs(Option<?> option, Option<?> partner) {
        if (has(option) && !has(partner)) {
            throw problem(option, "%s needs %s.".formatted(option, partner), partner + ": " + partner.help());
        }
    }

    /** An error placed where the option was typed or, if it is missing, where the options begin. */
    public LadleException problem(Option<?> option, String cause, String cure) {
        return Optional.ofNullable(given.get(option))
                .or(() -> given.values().stream().findFirst())
                .orElse(Setting.of(option, ""))
                .problem(cause, cure);
    }

    @Override
    public String toString() {
        return given.values().toString();
    }
}
