package io.wakeline.engine.shape;

import io.wakeline.engine.support.Json;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.table.Bound;
import io.wakeline.spi.table.Column;
import io.wakeline.spi.table.Dialect;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.LogicalType.Kind;
import io.wakeline.spi.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a baseline copied, and where each went. It is stored as JSON with the subscription's progress, and
 * every later change is held against it.
 *
 * @param key the source's names of the key columns
 */
public record CopiedLayout(String tableId, String family, int version, List<Field> fields, List<String> key) {

    /** One column; the last five are its logical type. */
    public record Field(
            String name,
            String destination,
            String typeId,
            String nativeType,
            Kind kind,
            int size,
            int scale,
            List<LogicalType.Oddity> oddities,
            @Nullable List<Bound> bounds) {
        LogicalType type() {
            return new LogicalType(kind, size, scale, Set.copyOf(oddities), bounds == null ? List.of() : bounds);
        }
    }

    /** The layout of a table that Wakeline makes. */
    public static CopiedLayout of(Target target) {
        return of(target, target.columns());
    }

    /**
     * The layout for a table that exists. A column is found by the wanted name, else by the source's spelling, else in
     * any letter case.
     */
    public static CopiedLayout of(Target target, ExistingTable existing) {
        List<String> present =
                existing.columns().stream().map(ExistingTable.Slot::name).toList();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < target.slots().size(); i++) {
            String wanted = target.slots().get(i).name();
            String spelled = target.source().columns().get(i).name();
            List<String> alike =
                    present.stream().filter(wanted::equalsIgnoreCase).toList();
            if (present.contains(spelled)) {
                names.add(spelled);
            } else {
                names.add(alike.size() == 1 ? alike.get(0) : wanted);
            }
        }
        return of(target, names);
    }

    private static CopiedLayout of(Target target, List<String> names) {
        Table table = target.source();
        List<Field> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            LogicalType type = column.type();
            fields.add(new Field(
                    column.name(),
                    names.get(fields.size()),
                    column.typeId(),
                    column.nativeType(),
                    type.kind(),
                    type.size(),
                    type.scale(),
                    type.oddities().stream().sorted().toList(),
                    type.bounds()));
        }
        return new CopiedLayout(
                table.id(), table.dialect().family(), table.dialect().version(), fields, table.key());
    }

    public static CopiedLayout parse(String json) {
        return Json.read(json, CopiedLayout.class, "A layout in wakeline_subscriptions");
    }

    public String json() {
        return Json.write(this);
    }

    public Dialect dialect() {
        return new Dialect(family, version);
    }

    public List<String> destinations() {
        return fields.stream().map(Field::destination).toList();
    }
}
