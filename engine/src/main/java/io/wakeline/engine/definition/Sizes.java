package io.wakeline.engine.definition;

import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes such as {@code 500MB}. A kB is 1024 bytes, as in a database's settings. */
public final class Sizes {
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB");
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d+)?)\\s*(?:([kmgt])i?)?b?");

    private Sizes() {}

    static OptionalLong parse(String text) {
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches()) {
            return OptionalLong.empty();
        }
        int power = size.group(2) == null ? 0 : 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
        return OptionalLong.of((long) (Double.parseDouble(size.group(1)) * (1L << (10 * power))));
    }

    /** Reads back as the same number. */
    static String exact(long bytes) {
        int power = Math.min(UNITS.size() - 1, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * power)) + UNITS.get(power);
    }

    public static String rounded(long bytes) {
        int power = 0;
        while (power < UNITS.size() - 1 && bytes >> (10 * power) >= 10_000) {
            power++;
        }
        return (bytes >> (10 * power)) + UNITS.get(power);
    }
}
