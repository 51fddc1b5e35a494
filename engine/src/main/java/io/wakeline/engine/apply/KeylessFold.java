package io.wakeline.engine.apply;

import static java.util.Objects.requireNonNull;

import io.wakeline.spi.destination.Mapping;
import io.wakeline.spi.destination.Write;
import io.wakeline.spi.row.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Folds changes to a table with no key: what counts is how many more or fewer copies of each whole row there are. */
final class KeylessFold implements Fold {
    private final Mapping mapping;
    private final boolean splitsMoves;
    private List<Row> added = new ArrayList<>();
    private List<Row> removed = new ArrayList<>();

    /** {@code splitsMoves} says whether an update may become a delete and an insert. */
    KeylessFold(Mapping mapping, boolean splitsMoves) {
        this.mapping = mapping;
        this.splitsMoves = splitsMoves;
    }

    @Override
    public boolean insert(Row row) {
        return added.add(row);
    }

    @Override
    public boolean update(@Nullable Row before, Row after) {
        return splitsMoves && delete(requireNonNull(before)) && insert(after);
    }

    @Override
    public boolean delete(Row before) {
        return removed.add(before);
    }

    @Override
    public void drain(Consumer<Write> to) {
        if (!removed.isEmpty()) {
            cancelOut();
        }
        if (!removed.isEmpty()) {
            to.accept(new Write.Delete(mapping, removed));
            removed = new ArrayList<>();
        }
        if (!added.isEmpty()) {
            to.accept(new Write.Insert(mapping, added));
            added = new ArrayList<>();
        }
    }

    private void cancelOut() {
        Map<Row, Integer> surplus = new LinkedHashMap<>();
        added.forEach(row -> surplus.merge(row, 1, Integer::sum));
        removed.forEach(row -> surplus.merge(row, -1, Integer::sum));
        added.clear();
        removed.clear();
        surplus.forEach(
                (row, count) -> (count > 0 ? added : removed).addAll(Collections.nCopies(Math.abs(count), row)));
    }
}
