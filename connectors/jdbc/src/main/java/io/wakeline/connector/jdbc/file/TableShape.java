package io.wakeline.connector.jdbc.file;

import io.wakeline.spi.Failure;
import io.wakeline.spi.destination.DestinationTables.ColumnType;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of a file database, as its catalogue has it.
 *
 * @param definition as in {@link FileCatalog#definitions}
 * @param fields its columns, but for generated ones
 * @param triggers the statements that made them
 */
public record TableShape(
        TableName name,
        String definition,
        List<Field> fields,
        List<String> primaryKey,
        List<IndexShape> indexes,
        List<ExistingTable.ForeignKey> parents,
        List<String> triggers) {

    /** A column. Its default is an expression. */
    public record Field(
            String name,
            ColumnType type,
            boolean notNull,
            @Nullable String defaultValue) {}

    /**
     * An index, or a constraint that works as one.
     *
     * @param columns empty where it has expressions or a condition
     * @param create the statement that made it; null for a constraint
     */
    public record IndexShape(
            String name,
            boolean unique,
            List<String> columns,
            @Nullable String create) {}

    /** Gathers a table from the several queries that tell of it. */
    public record Parts(
            List<Field> fields,
            List<String> primaryKey,
            List<IndexShape> indexes,
            List<ExistingTable.ForeignKey> parents,
            List<String> triggers) {

        public Parts() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }

        public TableShape build(TableName name, String definition) {
            return new TableShape(name, definition, fields, primaryKey, indexes, parents, triggers);
        }
    }

    public Field field(String column) {
        String wanted = Names.fold(column);
        return fields.stream()
                .filter(field -> Names.fold(field.name()).equals(wanted))
                .findFirst()
                .orElseThrow(() -> Failure.stopped("the destination table " + name + " has no column " + column
                        + ". Add it, or ask for a baseline."));
    }

    List<List<String>> uniqueKeys() {
        return Stream.concat(
                        Stream.of(primaryKey),
                        indexes.stream().filter(IndexShape::unique).map(IndexShape::columns))
                .filter(columns -> !columns.isEmpty())
                .toList();
    }
}
