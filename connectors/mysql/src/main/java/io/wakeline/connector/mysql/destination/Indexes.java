package io.wakeline.connector.mysql.destination;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.mysql.wire.Errors;
import io.wakeline.connector.mysql.wire.Quote;
import io.wakeline.spi.Failure;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.table.Column;
import io.wakeline.spi.table.Index;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** The indexes of a table that Wakeline made. A comment marks each, so that the user's own are left alone. */
final class Indexes {
    static final int MOST_PARTS = 16;
    static final String PRIMARY = "PRIMARY";

    private static final int LONGEST_STEM = 58;

    /** Too many indexes or parts, too long a key, or a type that cannot be indexed. */
    private static final Set<Integer> UNAVAILABLE = Set.of(1069, 1070, 1071, 1170, 1252, 3152);

    private final Target target;
    private final List<String> sourceColumns;
    private final Set<String> taken = new HashSet<>(Set.of("primary", "gen_clust_index"));
    private final List<String> warnings = new ArrayList<>();

    Indexes(Target target) {
        this.target = target;
        this.sourceColumns =
                target.source().columns().stream().map(Column::name).toList();
    }

    /** The destination's names of the key columns. InnoDB stores rows by this key, so it is there before them. */
    List<String> primaryKey() {
        return target.source().key().size() > MOST_PARTS
                ? List.of()
                : renamed(target.source().key());
    }

    /** An index on one column, for an AUTO_INCREMENT that the key does not begin with. */
    String forCounter(String column, List<Shape.Key> present) {
        present.forEach(index -> taken.add(index.name().toLowerCase(Locale.ROOT)));
        return "KEY " + freeName("wakeline_counter") + " (" + Quote.name(column) + ")" + comment();
    }

    /** Builds what is missing, and returns a warning for each index that cannot be had as the source has it. */
    List<String> build(Sql sql, Shape shape) {
        Set<List<String>> unique = new HashSet<>();
        Set<List<String>> indexed = new HashSet<>();
        for (Shape.Key index : shape.indexes()) {
            taken.add(index.name().toLowerCase(Locale.ROOT));
            indexed.add(index.columns());
            if (index.unique()) {
                unique.add(index.columns());
            }
        }
        for (Index index : target.source().indexes()) {
            List<String> columns = renamed(index.columns());
            if (columns.isEmpty()) {
                skipped(index, "it is not a plain index on whole columns.");
                continue;
            }
            List<SqlType> types = columns.stream()
                    .limit(MOST_PARTS)
                    .map(column -> shape.field(column).type())
                    .toList();
            String parts = parts(columns, types);
            boolean whole = parts.equals(Quote.names(columns));
            // A deferrable index may have duplicates inside a transaction, and a prefix at any time.
            boolean wanted = index.kind() != Index.Kind.PLAIN && !index.deferrable();
            if (wanted && whole ? !unique.add(columns) : indexed.contains(columns.subList(0, types.size()))) {
                continue;
            }
            indexed.add(columns.subList(0, types.size()));
            if (wanted && !whole) {
                warnings.add("the index " + index.name() + " is not unique here, because its columns can exceed what"
                        + " an index holds. It covers their beginnings, and the source keeps them unique.");
            }
            add(sql, index, (wanted && whole ? "UNIQUE KEY " : "KEY ") + freeName(stem(index)) + " (" + parts + ")");
        }
        return warnings;
    }

    private void add(Sql sql, Index index, String definition) {
        try {
            sql.execute("ALTER TABLE " + Quote.table(target.name()) + " ADD " + definition + comment());
        } catch (Failure failure) {
            if (!UNAVAILABLE.contains(Errors.code(failure))) {
                throw failure;
            }
            skipped(index, failure.getMessage());
        }
    }

    private void skipped(Index index, String reason) {
        warnings.add("the index " + index.name() + " was not built (" + reason
                + ") Create it at the destination if it is needed.");
    }

    private static String parts(List<String> columns, List<SqlType> types) {
        List<Long> shares = TypeChoice.shares(types);
        StringJoiner parts = new StringJoiner(", ");
        for (int i = 0; i < types.size(); i++) {
            SqlType type = types.get(i);
            boolean prefix = type.isLong() || shares.get(i) < type.keyBytes();
            parts.add(Quote.name(columns.get(i)) + (prefix ? "(" + shares.get(i) / type.characterBytes() + ")" : ""));
        }
        return parts.toString();
    }

    private static String stem(Index index) {
        StringBuilder legal = new StringBuilder();
        index.name()
                .strip()
                .codePoints()
                .limit(LONGEST_STEM)
                .forEach(character -> legal.appendCodePoint(Character.isBmpCodePoint(character) ? character : '_'));
        return legal.isEmpty() ? "index" : legal.toString().strip();
    }

    private String freeName(String stem) {
        String name = stem;
        for (int n = 2; !taken.add(name.toLowerCase(Locale.ROOT)); n++) {
            name = stem + "_" + n;
        }
        return Quote.name(name);
    }

    private static String comment() {
        return " COMMENT " + Quote.literal(Shape.MARK);
    }

    /** Empty unless every one is a column that is copied. */
    private List<String> renamed(List<String> columns) {
        return sourceColumns.containsAll(columns)
                ? columns.stream()
                        .map(column -> target.columns().get(sourceColumns.indexOf(column)))
                        .toList()
                : List.of();
    }
}
