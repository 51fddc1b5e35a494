package io.wakeline.connector.mysql.destination;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.mysql.wire.Link;
import io.wakeline.connector.mysql.wire.Quote;
import io.wakeline.spi.Finding;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the settings, privileges, names and tables that stand in the way of making or writing tables. */
final class DestinationChecks {
    private static final int LONGEST_NAME = 64;
    private static final List<String> WRITING = List.of("SELECT", "INSERT", "UPDATE", "DELETE");

    private final Link link;
    private final Sql sql;
    private final String connection;
    private final Settings settings;
    private final String stateSchema;
    private final Shapes shapes;
    private final Privileges privileges;
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final Map<String, Set<String>> lackingByDatabase = new LinkedHashMap<>();

    DestinationChecks(Link link, String connection, Settings settings, String stateSchema, Shapes shapes) {
        this.link = link;
        this.sql = link.sql();
        this.connection = connection;
        this.settings = settings;
        this.stateSchema = stateSchema;
        this.shapes = shapes;
        this.privileges = Privileges.read(sql, settings);
    }

    List<Finding> run(List<Target> targets) {
        server();
        List<TableName> store = Stream.of("wakeline_groups", "wakeline_subscriptions", Stage.TABLE)
                .map(name -> new TableName(stateSchema, name))
                .toList();
        Map<TableName, Shape> existing =
                shapes.outline(Stream.concat(store.stream(), targets.stream().map(Target::name))
                        .toList());
        name(stateSchema);
        need(List.of("CREATE TEMPORARY TABLES"), stateSchema, null);
        store.subList(0, 2).forEach(name -> table(name, existing.get(name), List.of()));
        for (Target target : targets) {
            TableName name = target.name();
            Stream.of(name.schema(), name.name()).forEach(this::name);
            if (store.stream().map(settings::identity).anyMatch(settings.identity(name)::equals)) {
                error(name + " is one of Wakeline's own tables.", "Choose another name with `to`.");
            }
            Shape shape = existing.get(name);
            if (shape == null || shape.marked()) {
                target.columns().forEach(this::name);
                table(name, shape, List.of("ALTER"));
            } else {
                // Without it MySQL hides a table's triggers, and those must see each change.
                table(name, shape, List.of("TRIGGER"));
                columns(target, shape);
            }
        }
        lackingByDatabase.forEach(this::grant);
        return List.copyOf(findings);
    }

    private void server() {
        if (sql.any("SELECT 1 FROM DUAL WHERE @@read_only NOT IN ('0', 'OFF')")) {
            error("the server is read-only, as a replica is.", "Connect to one that takes writes.");
        }
        if (sql.any("SELECT 1 FROM DUAL WHERE @@log_bin AND @@binlog_format = 'STATEMENT'")) {
            findings.add(Finding.mend(
                    connection,
                    "the server cannot log Wakeline's writes as statements.",
                    "binlog_format = STATEMENT",
                    "ROW or MIXED",
                    List.of("SET GLOBAL binlog_format = 'ROW'"),
                    false));
        }
    }

    private void name(String name) {
        if (name.length() > LONGEST_NAME
                || name.isEmpty()
                || name.endsWith(" ")
                || name.chars().anyMatch(character -> character == 0 || Character.isSurrogate((char) character))) {
            error(
                    "the name '" + name + "' is not allowed here. A name has 1 to " + LONGEST_NAME
                            + " characters, none above U+FFFF, and does not end in a space.",
                    "Rename it at the source, or give a table another name with `to`.");
        }
    }

    private void table(TableName name, @Nullable Shape shape, List<String> more) {
        List<String> wanted = new ArrayList<>(WRITING);
        wanted.addAll(more);
        if (shape == null) {
            wanted.add("CREATE");
        } else if (shape.engine().isEmpty()) {
            error(name + " exists and is not a table.", "Drop it, or choose another name with `to`.");
        } else if (!shape.isTransactional()) {
            findings.add(Finding.mend(
                    connection,
                    name + " must have transactions, or a change could be applied twice.",
                    "ENGINE=" + shape.engine(),
                    "ENGINE=InnoDB",
                    List.of("ALTER TABLE " + Quote.table(name) + " ENGINE=InnoDB"),
                    false));
        }
        need(wanted, name.schema(), name.name());
    }

    private void columns(Target target, Shape shape) {
        boolean alike = TypeChoice.isAlike(target.source());
        List<String> key = new Indexes(target).primaryKey();
        for (String column : target.columns()) {
            Shape.Field field = shape.find(column).orElse(null);
            if (field != null && field.generated()) {
                error(
                        "the column " + field.name() + " of " + shape.name()
                                + " is generated, so it cannot take the source's values.",
                        "Make it an ordinary column.");
            } else if (field != null
                    && !alike
                    && key.contains(column)
                    && field.type().mergesTexts()) {
                findings.add(Finding.warning(
                        connection,
                        "the key column " + field.name() + " of " + shape.name() + " has the collation "
                                + field.type().collation() + ", under which two of the source's keys may be equal."
                                + " The second would stop the group.",
                        "If that can happen, give the column COLLATE " + settings.exactCollation() + "."));
            }
        }
    }

    private void need(List<String> wanted, String database, @Nullable String table) {
        for (String privilege : privileges.lacking(wanted, database, table)) {
            lackingByDatabase
                    .computeIfAbsent(database, name -> new LinkedHashSet<>())
                    .add(privilege);
        }
    }

    private void grant(String database, Set<String> lacking) {
        String account = link.account();
        String list = String.join(", ", lacking);
        findings.add(Finding.mend(
                connection,
                "the user " + account + " lacks privileges in the database " + database + ".",
                "not granted",
                list,
                List.of("GRANT " + list + " ON " + Quote.name(database) + ".* TO " + account),
                false));
    }

    private void error(String problem, String remedy) {
        findings.add(Finding.error(connection, problem, remedy));
    }
}
