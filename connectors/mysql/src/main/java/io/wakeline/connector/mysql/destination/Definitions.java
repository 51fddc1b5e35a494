package io.wakeline.connector.mysql.destination;

import io.wakeline.connector.mysql.wire.Quote;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.table.Column;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The DDL for a table of Wakeline's. Each change is one statement, since each statement commits. */
final class Definitions {
    private final Target target;
    private final Indexes indexes;
    private final List<String> key;

    /** The place of the one column that may be AUTO_INCREMENT, or -1. */
    private final int counter;

    Definitions(Target target) {
        this.target = target;
        this.indexes = new Indexes(target);
        this.key = indexes.primaryKey();
        this.counter = IntStream.range(0, target.slots().size())
                .filter(this::counts)
                .findFirst()
                .orElse(-1);
    }

    static String createTable(TableName name, String parts, Settings settings) {
        return "CREATE TABLE " + Quote.table(name) + " (\n  " + parts + "\n) ENGINE=InnoDB ROW_FORMAT=DYNAMIC COLLATE="
                + settings.exactCollation() + " COMMENT=" + Quote.literal(Shape.MARK);
    }

    String create(Settings settings) {
        List<String> parts = new ArrayList<>();
        IntStream.range(0, target.slots().size()).forEach(place -> parts.add(column(place)));
        if (!key.isEmpty()) {
            parts.add("PRIMARY KEY (" + Quote.names(key) + ")");
        }
        counterIndex(List.of()).ifPresent(parts::add);
        return createTable(target.name(), String.join(",\n  ", parts), settings);
    }

    /**
     * Brings an empty table into line, if it is not. Wakeline's indexes go, unless a foreign key may need them.
     *
     * @param former the columns that Wakeline gave it; any others are the user's
     */
    Optional<String> reshape(Shape shape, List<String> former) {
        List<String> actions = new ArrayList<>();
        List<Shape.Key> kept = new ArrayList<>();
        boolean hasKey = false;
        for (Shape.Key index : shape.indexes()) {
            if (index.name().equals(Indexes.PRIMARY)) {
                hasKey = index.columns().equals(key) || isUsers(index, former);
                actions.addAll(hasKey ? List.of() : List.of("DROP PRIMARY KEY"));
            } else if (index.marked() && !isNeeded(index, shape)) {
                actions.add("DROP KEY " + Quote.name(index.name()));
            } else {
                kept.add(index);
            }
        }
        for (Shape.Field field : shape.fields()) {
            if (former.contains(field.name()) && target.columns().stream().noneMatch(field.name()::equalsIgnoreCase)) {
                actions.add("DROP COLUMN " + Quote.name(field.name()));
            }
        }
        for (int place = 0; place < target.slots().size(); place++) {
            String position = place == 0 ? " FIRST" : " AFTER " + Quote.name(name(place - 1));
            Shape.Field field = shape.find(name(place)).orElse(null);
            if (field == null) {
                actions.add("ADD COLUMN " + column(place) + position);
            } else if (!isAsWanted(field, place)) {
                actions.add("CHANGE COLUMN " + Quote.name(field.name()) + " " + column(place) + position);
            }
        }
        if (!hasKey && !key.isEmpty()) {
            actions.add("ADD PRIMARY KEY (" + Quote.names(key) + ")");
        }
        counterIndex(kept).ifPresent(index -> actions.add("ADD " + index));
        return actions.isEmpty()
                ? Optional.empty()
                : Optional.of("ALTER TABLE " + Quote.table(target.name()) + " " + String.join(", ", actions));
    }

    /** Such as the invisible key that a server may add to a table without one. */
    private boolean isUsers(Shape.Key index, List<String> former) {
        return key.isEmpty() && index.columns().stream().noneMatch(former::contains);
    }

    private boolean isNeeded(Shape.Key index, Shape shape) {
        String first = index.columns().get(0);
        return (counter >= 0 && index.columns().equals(List.of(name(counter))) && !index.unique())
                || shape.parents().stream().anyMatch(it -> it.columns().contains(first))
                || shape.children().stream().anyMatch(it -> it.parentColumns().contains(first));
    }

    private Optional<String> counterIndex(List<Shape.Key> present) {
        if (counter < 0 || key.indexOf(name(counter)) == 0) {
            return Optional.empty();
        }
        return present.stream().anyMatch(index -> index.columns().get(0).equalsIgnoreCase(name(counter)))
                ? Optional.empty()
                : Optional.of(indexes.forCounter(name(counter), present));
    }

    private boolean isAsWanted(Shape.Field field, int place) {
        return field.name().equals(name(place))
                && field.type().nativeType().equals(target.slots().get(place).nativeType())
                && field.nullable() == isNullable(place)
                && field.counts() == (place == counter);
    }

    private String column(int place) {
        return Quote.name(name(place)) + " " + target.slots().get(place).nativeType()
                + (isNullable(place) ? " NULL" : " NOT NULL")
                + (place == counter ? " AUTO_INCREMENT" : "");
    }

    private boolean isNullable(int place) {
        return target.source().columns().get(place).nullable() && !key.contains(name(place));
    }

    private boolean counts(int place) {
        Column column = target.source().columns().get(place);
        ExistingTable.Slot slot = target.slots().get(place);
        return column.autoIncrement()
                && !isNullable(place)
                && slot.type().kind() == LogicalType.Kind.INTEGER
                && SqlType.of(slot.nativeType()).base().endsWith("int");
    }

    private String name(int place) {
        return target.slots().get(place).name();
    }
}
