package io.wakeline.engine.apply;

import io.wakeline.engine.shape.References;
import io.wakeline.engine.shape.Route;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The subscriptions that apply is writing, by source table, and what their destination tables ask of the order. */
public final class Routes {
    private final String group;
    private final Map<String, List<Lane>> byTable;
    private final References references;
    private final boolean triggers;

    public Routes(String group, List<Lane> lanes) {
        this.group = group;
        this.byTable = lanes.stream()
                .collect(Collectors.groupingBy(lane -> lane.route().tableId()));
        List<ExistingTable> tables =
                lanes.stream().map(lane -> lane.route().table()).toList();
        this.references = new References(tables);
        this.triggers = tables.stream().anyMatch(ExistingTable::hasTriggers);
    }

    String group() {
        return group;
    }

    boolean isEmpty() {
        return byTable.isEmpty();
    }

    List<Lane> lanesOf(String tableId) {
        return byTable.getOrDefault(tableId, List.of());
    }

    /** A trigger may read any of the group's tables, so one trigger keeps the order of all. */
    boolean keepsOrder(Route route) {
        ExistingTable table = route.table();
        return triggers || !table.parents().isEmpty() || table.referenced();
    }

    /** The tables whose changes the destination itself carries on into this one. */
    List<TableName> cascadesInto(TableName table) {
        return references.parentsOf(table).stream()
                .filter(ExistingTable.ForeignKey::acts)
                .map(ExistingTable.ForeignKey::parent)
                .toList();
    }
}
