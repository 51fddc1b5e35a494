package io.wakeline.connector.mysql.catalog;

import java.util.List;

/**
 * An index as {@code information_schema} describes it.
 *
 * @param type {@code BTREE}, {@code HASH}, {@code FULLTEXT}, {@code SPATIAL} or {@code VECTOR}
 */
public record StoredIndex(String name, boolean unique, String type, List<Part> parts) {
    /**
     * One key part.
     *
     * @param column empty for an expression
     * @param prefix how many characters or bytes are indexed, or 0 for all
     */
    public record Part(String column, int prefix, boolean descending) {}

    public boolean primary() {
        return name.equals("PRIMARY");
    }

    /** Empty where it has an expression. */
    public List<String> columns() {
        List<String> columns = parts.stream().map(Part::column).toList();
        return columns.contains("") ? List.of() : columns;
    }
}
