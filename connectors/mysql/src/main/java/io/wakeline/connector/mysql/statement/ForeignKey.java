package io.wakeline.connector.mysql.statement;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.mysql.wire.Quote;
import io.wakeline.spi.source.Cascade;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.List;

/** A foreign key that changes its own table when its parent changes. */
public record ForeignKey(
        List<String> columns,
        TableName parent,
        List<String> parentColumns,
        Cascade.Action onDelete,
        Cascade.Action onUpdate) {
    /**
     * Reads them from the table's CREATE statement, because {@code information_schema} may hide them from a user who
     * can only select.
     */
    public static List<ForeignKey> of(Sql sql, TableName table) {
        Tokens text =
                new Tokens(sql.one("SHOW CREATE TABLE " + Quote.table(table), row -> row.getString(2)), false, true);
        List<ForeignKey> keys = new ArrayList<>();
        while (text.hasMore()) {
            if (text.take("FOREIGN KEY")) {
                List<String> columns = text.names();
                text.take("REFERENCES");
                keys.add(new ForeignKey(
                        columns,
                        text.table(table.schema()),
                        text.names(),
                        action(text, "ON DELETE"),
                        action(text, "ON UPDATE")));
            } else {
                text.next();
            }
        }
        keys.removeIf(key -> key.onDelete() == Cascade.Action.NONE && key.onUpdate() == Cascade.Action.NONE);
        return keys;
    }

    private static Cascade.Action action(Tokens text, String on) {
        text.take(on + " RESTRICT", on + " NO ACTION", on + " SET DEFAULT");
        if (text.take(on + " CASCADE")) {
            return Cascade.Action.CASCADE;
        }
        return text.take(on + " SET NULL") ? Cascade.Action.SET_NULL : Cascade.Action.NONE;
    }
}
