package io.wakeline.connector.mysql.destination;

import io.wakeline.spi.Failure;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A destination table as the catalogue has it.
 *
 * @param engine empty for a view
 * @param marked whether Wakeline made it
 * @param parents its foreign keys
 * @param children the foreign keys that point at it
 */
record Shape(
        TableName name,
        String engine,
        boolean marked,
        List<Field> fields,
        List<Key> indexes,
        List<Reference> parents,
        List<Reference> children,
        boolean hasTriggers) {
    /** The comment of each table and index that Wakeline makes. */
    static final String MARK = "Made by Wakeline";

    /**
     * A column.
     *
     * @param required whether an insert that leaves it out fails
     * @param setsItself whether it has ON UPDATE CURRENT_TIMESTAMP
     */
    record Field(
            String name,
            SqlType type,
            LogicalType holds,
            boolean nullable,
            boolean required,
            boolean generated,
            boolean counts,
            boolean setsItself) {
        static Field plain(String name, SqlType type, LogicalType holds) {
            return new Field(name, type, holds, true, false, false, false, false);
        }
    }

    /** An index. {@code columns} has an empty name for an expression. */
    record Key(String name, boolean unique, List<String> columns, boolean marked) {}

    /** A foreign key. */
    record Reference(
            String name,
            TableName child,
            List<String> columns,
            TableName parent,
            List<String> parentColumns,
            boolean actsOnUpdate,
            boolean actsOnDelete) {
        Reference between(UnaryOperator<TableName> respell) {
            return new Reference(
                    name,
                    respell.apply(child),
                    columns,
                    respell.apply(parent),
                    parentColumns,
                    actsOnUpdate,
                    actsOnDelete);
        }
    }

    boolean isTransactional() {
        return engine.equalsIgnoreCase("InnoDB");
    }

    Optional<Field> find(String column) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(column))
                .findFirst();
    }

    Field field(String column) {
        return find(column).orElseThrow(() -> changed(name));
    }

    static Failure changed(TableName table) {
        return new Failure(Failure.Kind.TRANSIENT, "the destination table " + table + " was altered or dropped.");
    }

    /** Whether an index begins with one of these columns. */
    boolean hasIndexOn(List<String> columns) {
        return indexes.stream()
                .anyMatch(index -> columns.stream().anyMatch(index.columns().get(0)::equalsIgnoreCase));
    }

    boolean refersToItself() {
        return parents.stream().anyMatch(key -> key.parent().equals(name));
    }

    ExistingTable summary() {
        return new ExistingTable(
                name,
                fields.stream()
                        .map(field -> new ExistingTable.Slot(
                                field.name(), field.type().nativeType(), field.holds(), field.required()))
                        .toList(),
                indexes.stream().filter(Key::unique).map(Key::columns).toList(),
                parents.stream()
                        .map(key -> new ExistingTable.ForeignKey(
                                key.parent(), false, key.actsOnUpdate() || key.actsOnDelete()))
                        .toList(),
                !children.isEmpty(),
                hasTriggers);
    }
}
