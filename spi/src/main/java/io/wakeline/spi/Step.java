package io.wakeline.spi;

import java.util.List;

/**
 * A piece of set-up that Wakeline can run, or hand to an administrator as SQL.
 *
 * @param atomic whether the statements run as one transaction
 */
public record Step(String description, List<String> statements, boolean atomic) {
    public static Step of(String description, List<String> statements) {
        return new Step(description, List.copyOf(statements), true);
    }
}
