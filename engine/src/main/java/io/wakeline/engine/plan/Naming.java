package io.wakeline.engine.plan;

import io.wakeline.engine.control.Subscription;
import io.wakeline.engine.definition.GroupDefinition;
import io.wakeline.engine.definition.GroupDefinition.Entry;
import io.wakeline.engine.definition.GroupDefinition.Options;
import io.wakeline.engine.definition.OnLossy;
import io.wakeline.engine.definition.TablePattern;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Gives selected tables their subscription names and destinations. Needs no connection. */
final class Naming {
    private final GroupDefinition group;
    private final boolean foldsByDefault;
    private final List<Subscription> saved;

    /** A subscription, and the destination that it would have without folding. */
    record Named(Subscription subscription, TableName asSpelled, Entry entry) {}

    Naming(GroupDefinition group, boolean foldsByDefault, List<Subscription> saved) {
        this.group = group;
        this.foldsByDefault = foldsByDefault;
        this.saved = saved;
    }

    /** {@code schemaOf} gives the destination's default schema for a source table. */
    List<Named> name(List<Selection.Pick> picks, UnaryOperator<String> fold, Function<TableName, String> schemaOf) {
        Map<String, Set<TableName>> byBareName = new HashMap<>();
        Map<TableName, String> savedNames = new HashMap<>();
        for (Subscription it : saved) {
            if (it.name().equals(it.source().name())
                    || it.name().equals(it.source().toString())) {
                savedNames.put(it.source(), it.name());
                byBareName.computeIfAbsent(it.name(), name -> new HashSet<>()).add(it.source());
            }
        }
        picks.stream()
                .filter(pick -> pick.entry().name() == null)
                .forEach(pick -> byBareName
                        .computeIfAbsent(pick.table().name(), name -> new HashSet<>())
                        .add(pick.table()));
        List<Named> named = new ArrayList<>();
        for (Selection.Pick pick : picks) {
            TableName table = pick.table();
            Entry entry = pick.entry();
            boolean clashes = byBareName.getOrDefault(table.name(), Set.of()).size() > 1;
            String name = entry.name() != null
                    ? entry.name()
                    : savedNames.getOrDefault(table, clashes ? table.toString() : table.name());
            Options options = entry.options().over(group.defaults());
            boolean folds = Objects.requireNonNullElse(options.foldIdentifiers(), foldsByDefault);
            UnaryOperator<String> spell = folds ? fold : UnaryOperator.identity();
            String schema = options.toSchema();
            String to = entry.to();
            TableName destination = new TableName(
                    schema != null ? schema : spell.apply(schemaOf.apply(table)),
                    to != null ? to : spell.apply(table.name()));
            TableName asSpelled =
                    new TableName(schema != null ? schema : schemaOf.apply(table), to != null ? to : table.name());
            named.add(new Named(
                    new Subscription(
                            name,
                            table,
                            destination,
                            folds,
                            Objects.requireNonNullElse(options.onLossy(), OnLossy.ERROR)),
                    asSpelled,
                    entry));
        }
        return named;
    }

    /** An entry that stands for this subscription whatever the defaults are. */
    static Entry entryFor(Subscription it) {
        return new Entry(
                TablePattern.naming(it.source()),
                it.name(),
                it.destination().name(),
                new Options(List.of(), it.destination().schema(), it.fold(), it.onLossy()));
    }
}
