package io.wakeline.testkit;

record MySqlDialect(MySqlFlavour flavour) implements Dialect {
    @Override
    public boolean supports(Capability capability) {
        return capability != Capability.TRANSACTIONAL_TRUNCATE;
    }

    @Override
    public String quote(String identifier) {
        return '`' + identifier.replace("`", "``") + '`';
    }

    @Override
    public String typeName(Type type) {
        return switch (type) {
            case LONG_TEXT -> "longtext";
            case DICTIONARY_TEXT -> "varchar(20) COLLATE utf8mb4_general_ci";
            case BINARY -> "longblob";
            case DOUBLE -> "double";
            case JSON -> "json";
        };
    }

    @Override
    public String series(long first, long last) {
        String rows = flavour == MySqlFlavour.MARIADB
                ? "SELECT CAST(seq AS SIGNED) - 1 + %d AS n FROM seq_0_to_%d WHERE seq > 0"
                        .formatted(first, Math.max(last - first + 1, 0))
                : ("WITH RECURSIVE up(n) AS (SELECT CAST(%1$d AS SIGNED) UNION ALL SELECT n + 1 FROM up WHERE n < %2$d)"
                                + " SELECT n FROM up WHERE n <= %2$d")
                        .formatted(first, last);
        return "(" + rows + ") AS series";
    }

    @Override
    public String deleteOne(String table, String condition) {
        return "DELETE FROM " + table + " WHERE " + condition + " LIMIT 1";
    }

    /** At the default isolation level this also locks the gaps between rows. */
    @Override
    public String blockWriters(String table) {
        return "SELECT * FROM " + table + " FOR UPDATE";
    }

    @Override
    public String json(String text) {
        return "'" + text.replace("\\", "\\\\") + "'";
    }
}
