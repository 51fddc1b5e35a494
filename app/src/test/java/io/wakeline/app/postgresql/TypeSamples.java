package io.wakeline.app.postgresql;

import java.util.ArrayList;
import java.util.List;

/** A column type and awkward values of it, as PostgreSQL reads them from text. */
record TypeSamples(String type, List<String> texts) {
    static TypeSamples of(String type, String... texts) {
        return new TypeSamples(type, List.of(texts));
    }

    /** An SQL expression for each value, and one for NULL. */
    List<String> literals() {
        List<String> literals = new ArrayList<>();
        texts.forEach(text -> literals.add("'" + text.replace("'", "''") + "'::" + type));
        literals.add("NULL::" + type);
        return literals;
    }

    boolean isArray() {
        return type.endsWith("[]");
    }
}
