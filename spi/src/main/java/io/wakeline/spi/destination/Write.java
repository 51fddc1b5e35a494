package io.wakeline.spi.destination;

import io.wakeline.spi.row.Row;
import io.wakeline.spi.table.TableName;
import java.util.List;

/** One statement's worth of changes. No write is empty. */
public sealed interface Write {
    /** A write that must hit as many rows as it has. */
    sealed interface OfRows extends Write {
        Mapping mapping();

        List<Row> rows();
    }

    record Insert(Mapping mapping, List<Row> rows) implements OfRows {}

    /** Rows with distinct keys that do not change, all with the same columns unchanged. */
    record Update(Mapping mapping, List<Row> rows) implements OfRows {}

    /** Changes the one row that {@code before} identifies, key and all. */
    record Move(Mapping mapping, Row before, Row after) implements OfRows {
        @Override
        public List<Row> rows() {
            return List.of(before);
        }
    }

    /** Deletes by key; without one, deletes one equal row for each that is given. */
    record Delete(Mapping mapping, List<Row> rows) implements OfRows {}

    record Truncate(List<TableName> tables) implements Write {}
}
