package io.wakeline.engine.definition;

import io.wakeline.spi.Failure;
import java.util.regex.Pattern;

/** The names of connections and groups, which also become file names and command arguments. */
final class Names {
    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]{0,62}");

    private Names() {}

    static void check(String name, String place) {
        if (!VALID.matcher(name).matches()) {
            throw Failure.refused(place + ": " + ConnectionUrl.redact(name) + " cannot be a name."
                    + " Use up to 63 letters, digits, underscores, hyphens and dots.");
        }
    }
}
