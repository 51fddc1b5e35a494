package io.wakeline.testkit;

final class PostgresDialect implements Dialect {
    @Override
    public boolean supports(Capability capability) {
        return true;
    }

    @Override
    public String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public String typeName(Type type) {
        return switch (type) {
            case LONG_TEXT -> "text";
            case BINARY -> "bytea";
            case DOUBLE -> "float8";
            case JSON -> "json";
        };
    }

    @Override
    public String series(long first, long last) {
        return "generate_series(" + first + ", " + last + ") AS series(n)";
    }

    @Override
    public String deleteOne(String table, String condition) {
        return "DELETE FROM %1$s WHERE ctid = (SELECT ctid FROM %1$s WHERE %2$s LIMIT 1)".formatted(table, condition);
    }

    @Override
    public String blockWriters(String table) {
        return "LOCK TABLE " + table + " IN EXCLUSIVE MODE";
    }
}
