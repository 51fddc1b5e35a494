package io.wakeline.connector.sqlite.source;

import static java.util.stream.Collectors.toMap;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.sqlite.file.StoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One capture's triggers as a file has them now. */
final class Installed {
    private final ChangeLog log;
    private final Map<String, List<Trigger>> byTable = new TreeMap<>();

    /** A trigger; {@code rowid} is that of its row in the schema table. */
    record Trigger(String name, String table, long token, String statement, long rowid) {}

    Installed(Sql sql, ChangeLog log) {
        this.log = log;
        Pattern own = Pattern.compile(Pattern.quote(log.name()) + "_(\\d{1,18})_[a-z]+");
        List<Trigger> found = sql.list(
                "SELECT name, tbl_name, sql, rowid FROM main.sqlite_master WHERE type = 'trigger' ORDER BY name",
                row -> {
                    Matcher name = own.matcher(row.getString(1));
                    long token = name.matches() ? Long.parseLong(name.group(1)) : 0;
                    return new Trigger(row.getString(1), row.getString(2), token, row.getString(3), row.getLong(4));
                });
        for (Trigger trigger : found) {
            if (trigger.token() != 0) {
                byTable.computeIfAbsent(trigger.table(), table -> new ArrayList<>())
                        .add(trigger);
            }
        }
    }

    List<String> tables() {
        return List.copyOf(byTable.keySet());
    }

    List<Trigger> on(String table) {
        return byTable.getOrDefault(table, List.of());
    }

    Optional<String> tableOf(long token) {
        return byTable.values().stream()
                .flatMap(List::stream)
                .filter(trigger -> trigger.token() == token)
                .map(Trigger::table)
                .findFirst();
    }

    /** The token of the table's triggers, if they are all there and suit its present columns and unique indexes. */
    Optional<Long> token(StoredTable table) {
        List<Trigger> triggers = on(table.name());
        if (triggers.isEmpty() || Places.rowid(table).isEmpty()) {
            return Optional.empty();
        }
        long token = triggers.get(0).token();
        Map<String, String> statements = triggers.stream().collect(toMap(Trigger::name, Trigger::statement));
        return statements.equals(new Triggers(log, table, token).statements()) ? Optional.of(token) : Optional.empty();
    }
}
