package io.wakeline.engine.shape;

import static java.util.stream.Collectors.joining;

import io.wakeline.spi.Failure;
import io.wakeline.spi.Finding;
import io.wakeline.spi.destination.DestinationTables;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.destination.Mapping;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.Values;
import io.wakeline.spi.source.Layout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How one subscription's rows go into its destination table as that is now. */
public final class Route {
    private static final int LONGEST_SHOWN = 60;
    private static final int MOST_SHOWN = 6;

    private final String label;
    private final CopiedLayout layout;
    private final ExistingTable table;
    private final List<Integer> key;
    private final List<Check> checks = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private boolean sameTypes = true;

    private record Check(int column, String type, Predicate<String> holds) {}

    /** {@code label} is {@code GROUP/SUBSCRIPTION}. See {@link #findings} before using it. */
    public Route(String label, CopiedLayout layout, ExistingTable table) {
        this.label = label;
        this.layout = layout;
        this.table = table;
        List<String> names =
                layout.fields().stream().map(CopiedLayout.Field::name).toList();
        this.key = layout.key().stream().map(names::indexOf).toList();
        Map<String, ExistingTable.Slot> unused = new LinkedHashMap<>();
        table.columns().forEach(slot -> unused.put(slot.name(), slot));
        for (int i = 0; i < names.size(); i++) {
            CopiedLayout.Field field = layout.fields().get(i);
            ExistingTable.Slot slot = unused.remove(field.destination());
            if (slot == null) {
                error("has no column " + field.destination() + ".", "Add it, as " + field.nativeType());
            } else if (!slot.nativeType().equals(field.nativeType())) {
                convert(i, field, slot);
            }
        }
        unused.values().stream()
                .filter(ExistingTable.Slot::required)
                .forEach(slot -> error(
                        "needs a value for " + slot.name() + ", which the source does not have.",
                        "Give that column a default or let it be NULL"));
        List<String> keyNames = key.stream().map(layout.destinations()::get).toList();
        if (!key.isEmpty() && table.uniqueKeys().stream().noneMatch(keyNames::containsAll)) {
            findings.add(Finding.warning(
                    label,
                    "the destination table " + table.name() + " has no unique index on " + String.join(", ", keyNames)
                            + ", so updates and deletes will be slow.",
                    "Create one."));
        }
    }

    private void convert(int column, CopiedLayout.Field field, ExistingTable.Slot slot) {
        sameTypes = false;
        String types = slot.name() + " as " + slot.nativeType() + ", and the source has " + field.nativeType();
        Optional<Fit> fit = Fit.between(field.type(), slot.type());
        if (fit.isEmpty()) {
            error("has " + types + ".", "Give the column the source's type or a text type");
            return;
        }
        Predicate<String> holds = fit.get().holds();
        if (holds != null) {
            checks.add(new Check(column, slot.nativeType(), holds));
            findings.add(Finding.warning(
                    label,
                    "the destination table " + table.name() + " has " + types
                            + ". A value that does not fit will stop the group.",
                    "Widen the column if that can happen."));
        }
    }

    private void error(String problem, String remedy) {
        findings.add(Finding.error(
                label,
                "the destination table " + table.name() + " " + problem,
                remedy + ", or drop the table so that a baseline makes it."));
    }

    public List<Finding> findings() {
        return findings;
    }

    public String label() {
        return label;
    }

    public String tableId() {
        return layout.tableId();
    }

    public ExistingTable table() {
        return table;
    }

    /** Places in a row; empty where only the whole row tells rows apart. */
    public List<Integer> key() {
        return key;
    }

    /** Whether the table has columns that the source lacks, whose values a delete and an insert would lose. */
    public boolean hasOwnColumns() {
        return table.columns().size() > layout.fields().size();
    }

    public boolean takesNative(DestinationTables destination) {
        return sameTypes && destination.readsNative(layout.dialect());
    }

    public Mapping mapping(Encoding encoding) {
        return new Mapping(table.name(), layout.destinations(), key, encoding);
    }

    /** How a logged layout differs from the copied one, if it does. */
    public Optional<String> mismatch(Layout logged) {
        List<String> copied =
                layout.fields().stream().map(CopiedLayout.Field::name).toList();
        List<String> now = logged.fields().stream().map(Layout.Field::name).toList();
        if (!now.equals(copied)) {
            return Optional.of(
                    "its columns changed from (" + String.join(", ", copied) + ") to (" + String.join(", ", now) + ")");
        }
        for (int i = 0; i < now.size(); i++) {
            if (!logged.fields().get(i).typeId().equals(layout.fields().get(i).typeId())) {
                return Optional.of("column " + now.get(i) + " changed its type");
            }
        }
        return Optional.empty();
    }

    /** Whether the log says enough of an old row to find it. */
    public boolean isIdentifiedBy(Layout logged) {
        return key.isEmpty()
                ? logged.fields().stream().allMatch(Layout.Field::identifies)
                : key.stream().allMatch(column -> logged.fields().get(column).identifies());
    }

    /** Why a row, in text, does not fit the table; null if it does. */
    public @Nullable String misfit(Row row) {
        if (checks.isEmpty()) {
            return null;
        }
        Values values = new Values().of(row);
        for (Check check : checks) {
            String value = values.text(check.column());
            if (value != null && !check.holds().test(value)) {
                return "the row with " + identify(column -> String.valueOf(values.text(column))) + " has "
                        + layout.fields().get(check.column()).destination() + " = " + shorten(value)
                        + ", which does not fit " + check.type() + " in " + table.name() + ". Widen that column";
            }
        }
        return null;
    }

    /** A row as {@code id = 42}, by its key or else its first columns. */
    public String identify(IntFunction<String> show) {
        List<Integer> columns = key.isEmpty()
                ? IntStream.range(0, Math.min(MOST_SHOWN, layout.fields().size()))
                        .boxed()
                        .toList()
                : key;
        return columns.stream()
                .map(column -> layout.fields().get(column).destination() + " = " + shorten(show.apply(column)))
                .collect(joining(", "));
    }

    public Failure changedAtSource(String how) {
        return changedAtSource(label, how);
    }

    public static Failure changedAtSource(String label, String how) {
        return Failure.stopped(label + ": the table's layout changed at the source: " + how
                + ". Wakeline does not follow such changes. Run `wakeline baseline " + label
                + "` to copy the table as it is now.");
    }

    private static String shorten(String value) {
        return value.length() <= LONGEST_SHOWN ? value : value.substring(0, LONGEST_SHOWN) + "...";
    }
}
