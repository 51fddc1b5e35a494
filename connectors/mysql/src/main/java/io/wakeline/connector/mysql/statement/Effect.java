package io.wakeline.connector.mysql.statement;

import io.wakeline.connector.mysql.binlog.Query;
import io.wakeline.spi.table.TableName;
import java.util.HashSet;
import java.util.Set;

/**
 * What a logged statement may have done to tables. It is never understood whole: whatever is not known to be harmless
 * counts as a change.
 *
 * @param tables for {@code DROP_SCHEMA}, one with an empty name
 */
public record Effect(Kind kind, Set<TableName> tables) {
    private static final Effect NONE = new Effect(Kind.NONE, Set.of());

    /** Clauses of ALTER TABLE that change neither rows, nor columns, nor foreign keys. */
    private static final String[] HARMLESS = {
        "ADD INDEX",
        "ADD KEY",
        "ADD UNIQUE",
        "ADD FULLTEXT",
        "ADD SPATIAL",
        "ADD CHECK",
        "DROP INDEX",
        "DROP KEY",
        "DROP CHECK",
        "RENAME INDEX",
        "RENAME KEY",
        "ALTER",
        "ENABLE KEYS",
        "DISABLE KEYS",
        "ADD PARTITION",
        "ANALYZE PARTITION",
        "OPTIMIZE PARTITION",
        "REBUILD PARTITION",
        "REORGANIZE PARTITION",
        "COALESCE PARTITION"
    };

    /** Table options, which take a value and need no comma between them. */
    private static final String[] OPTIONS = {
        "COMMENT",
        "AUTO_INCREMENT",
        "ALGORITHM",
        "LOCK",
        "ROW_FORMAT",
        "KEY_BLOCK_SIZE",
        "STATS_PERSISTENT",
        "STATS_AUTO_RECALC",
        "STATS_SAMPLE_PAGES"
    };

    public enum Kind {
        NONE,
        TRUNCATE,
        /** Their columns or rows may differ. */
        ALTER,
        /** Other tables, or none, may now have these names. */
        REPLACE,
        CREATE_IF_MISSING,
        DROP_SCHEMA,
        /** It wrote rows, to these tables or through them. */
        WRITE
    }

    public static Effect of(Query query) {
        Tokens sql = new Tokens(query.text(), query.ansiQuotes(), query.backslashEscapes());
        String schema = query.schema();
        while (sql.take("SET STATEMENT")) {
            while (sql.hasMore() && !sql.take("FOR")) {
                sql.skip();
            }
        }
        if (sql.take("TRUNCATE TABLE", "TRUNCATE")) {
            return one(query.temporary() ? Kind.ALTER : Kind.TRUNCATE, sql.table(schema));
        }
        if (sql.take("CREATE TABLE IF NOT EXISTS")) {
            return one(Kind.CREATE_IF_MISSING, sql.table(schema));
        }
        if (sql.take("CREATE TABLE", "CREATE OR REPLACE TABLE")) {
            return one(Kind.REPLACE, sql.table(schema));
        }
        if (sql.take("DROP TABLE", "DROP TABLES", "RENAME TABLE", "RENAME TABLES")) {
            return new Effect(Kind.REPLACE, listed(sql, schema));
        }
        if (sql.take("DROP DATABASE", "DROP SCHEMA", "CREATE OR REPLACE DATABASE", "CREATE OR REPLACE SCHEMA")) {
            sql.take("IF EXISTS");
            return one(Kind.DROP_SCHEMA, new TableName(sql.next(), ""));
        }
        if (sql.take("ALTER")) {
            return alter(sql, schema);
        }
        boolean administrative = !sql.hasMore()
                || sql.take(
                        "CREATE",
                        "DROP",
                        "RENAME",
                        "GRANT",
                        "REVOKE",
                        "SET",
                        "FLUSH",
                        "ANALYZE",
                        "OPTIMIZE",
                        "REPAIR",
                        "INSTALL",
                        "UNINSTALL");
        return administrative ? NONE : new Effect(Kind.WRITE, sql.mentions(schema));
    }

    private static Effect one(Kind kind, TableName table) {
        return new Effect(kind, Set.of(table));
    }

    private static Set<TableName> listed(Tokens sql, String schema) {
        Set<TableName> tables = new HashSet<>();
        sql.take("IF EXISTS");
        while (sql.hasMore()) {
            tables.add(sql.table(schema));
            while (sql.hasMore() && !sql.take(",", "TO")) {
                sql.skip();
            }
        }
        return tables;
    }

    private static Effect alter(Tokens sql, String schema) {
        sql.take("ONLINE");
        // IGNORE deletes the rows that a new unique index would refuse.
        boolean harmless = !sql.take("IGNORE");
        sql.take("ONLINE");
        if (!sql.take("TABLE")) {
            return NONE;
        }
        sql.take("IF EXISTS");
        Set<TableName> tables = new HashSet<>(Set.of(sql.table(schema)));
        while (sql.hasMore()) {
            boolean known = isHarmlessClause(sql);
            harmless &= known;
            while (sql.hasMore() && !sql.take(",")) {
                if (!sql.take("RENAME COLUMN") && sql.take("RENAME TO", "RENAME AS", "RENAME", "TABLE")) {
                    tables.add(sql.table(schema));
                    harmless = false;
                } else {
                    sql.skip();
                }
            }
        }
        return harmless ? NONE : new Effect(tables.size() > 1 ? Kind.REPLACE : Kind.ALTER, tables);
    }

    private static boolean isHarmlessClause(Tokens sql) {
        if (sql.take("ADD CONSTRAINT")) {
            if (!sql.sees("UNIQUE", "CHECK", "FOREIGN", "PRIMARY")) {
                sql.next();
            }
            return sql.take("UNIQUE", "CHECK");
        }
        if (sql.take(HARMLESS)) {
            return true;
        }
        while (true) {
            if (sql.take(OPTIONS)) {
                sql.take("=");
                sql.next();
            } else if (!sql.take("FORCE", "ENGINE = InnoDB", "ENGINE InnoDB")) {
                return !sql.hasMore() || sql.sees(",");
            }
        }
    }
}
