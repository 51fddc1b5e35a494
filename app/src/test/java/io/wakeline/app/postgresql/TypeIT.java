package io.wakeline.app.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.workload.RandomChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every value arrives exactly, in a column of the source's type, by every path that a row can take. */
class TypeIT extends PostgresPair {
    private static final String COLUMN_TYPES = "SELECT relname, attname, format_type(atttypid, atttypmod)"
            + " FROM pg_attribute JOIN pg_class c ON c.oid = attrelid"
            + " WHERE relname LIKE 't\\_%' AND relkind = 'r' AND attnum > 0 ORDER BY 1, 2";

    @ParameterizedTest
    @EnumSource
    void valuesAreExactWithAndWithoutAKey(TypeFamily family) {
        assertExact(family.types());
    }

    @Test
    void settingsThatChangeHowValuesArePrintedChangeNoValue() {
        setForDatabase(
                source,
                "timezone = 'Asia/Shanghai'",
                "DateStyle = 'SQL, DMY'",
                "IntervalStyle = sql_standard",
                "extra_float_digits = -5",
                "bytea_output = escape");
        setForDatabase(destination, "timezone = 'America/St_Johns'", "DateStyle = 'SQL, MDY'", "xmloption = document");
        wakeline.javaOptions("-Duser.timezone=America/New_York -Duser.language=tr -Duser.country=TR");

        assertExact(List.of(
                TypeSamples.of("date", "2024-02-03"),
                TypeSamples.of("timestamp", "2026-03-08 02:30:00"),
                TypeSamples.of("timestamptz", "1900-01-01 00:00:00+00", "2026-11-01 05:30:00+00"),
                TypeSamples.of("interval", "-1 day -1 hour", "-1 day +1 hour"),
                TypeSamples.of("float8", "0.30000000000000004", "0.3"),
                TypeSamples.of("bytea", "\\x005cff"),
                TypeSamples.of("xml", "text<b/>"),
                TypeSamples.of("parcel", "(,,)")));
    }

    @Test
    void keysOfManyTypesFindTheirRows() {
        List<TypeSamples> keys = List.of(
                TypeSamples.of("numeric", "1.50", "NaN", "1e30"),
                TypeSamples.of("float8", "0.1", "NaN", "-0"),
                TypeSamples.of("char(4)", "a", "", "abcd"),
                TypeSamples.of("bytea", "", "\\x00", "\\x0000"),
                TypeSamples.of("timestamptz", "infinity", "2024-01-01 00:00:00.000001+00", "2024-01-01 00:00+00"),
                TypeSamples.of("interval", "1 day", "1 mon", "-1 sec"),
                TypeSamples.of("bit(3)", "001", "010", "100"),
                TypeSamples.of("jsonb", "null", "{}", "[1.0]"),
                TypeSamples.of("integer[]", "{}", "{1,NULL}", "{{1},{2}}"),
                TypeSamples.of("int4range", "empty", "(,)", "[1,2)"),
                TypeSamples.of("mood", "sad", "", "NULL"),
                TypeSamples.of("address", "(,,)", "(a,1,sad)", "(a,,)"));
        source.execute(TypeFamily.USER_TYPES.toArray(String[]::new));
        List<String> tables = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        for (TypeSamples key : keys) {
            String table = new SampleTable(key, true).name();
            List<String> values = key.literals();
            source.execute(
                    "CREATE TABLE %s (k %s, n int, v int, PRIMARY KEY (k, n))".formatted(table, key.type()),
                    "INSERT INTO %s SELECT k, n, 0 FROM (VALUES (%s), (%s)) keys (k), generate_series(1, %d) n"
                            .formatted(table, values.get(0), values.get(1), SampleTable.MANY));
            tables.add(table);
            changes.add("UPDATE %s SET v = 1 WHERE k = %s".formatted(table, values.get(0)));
            changes.add("UPDATE %s SET k = %s WHERE k = %s AND n < 9".formatted(table, values.get(2), values.get(1)));
            changes.add("DELETE FROM %s WHERE k = %s".formatted(table, values.get(1)));
        }
        baseline(tables.toArray(String[]::new));

        source.execute(changes.toArray(String[]::new));

        replicate();
        assertCopied(tables.toArray(String[]::new));
    }

    @Test
    void textFromADatabaseInAnotherEncodingKeepsItsCharacters() {
        PostgresDatabase western =
                closeAfterTest(source.server().createDatabase("ENCODING WIN1252 TEMPLATE template0"));
        western.execute("CREATE TABLE t (id text PRIMARY KEY, größe text[])", "INSERT INTO t VALUES ('é€', '{ß}')");
        wakeline.define(definition("t").connection(SOURCE, western.url()));
        replicate();

        western.execute("UPDATE t SET größe = '{ÿ}'", "INSERT INTO t VALUES ('€é', '{œ}')");
        replicate();

        assertThat(destination.query("SELECT id, größe FROM t")).containsExactlyInAnyOrder("é€|{ÿ}", "€é|{œ}");
    }

    @Test
    void aValueOfManyMegabytesArrivesInBothPhases() {
        source.execute("CREATE TABLE t (id int PRIMARY KEY, v text)");
        source.update("INSERT INTO t VALUES (1, ?)", RandomChanges.noise(1, 12_000_000));
        subscribe("t");
        replicate();

        source.execute("INSERT INTO t SELECT 2, reverse(v) FROM t", "INSERT INTO t VALUES (3, 'small')");
        replicate();

        String digests = "SELECT id, md5(v) FROM t ORDER BY id";
        assertThat(destination.query(digests)).isEqualTo(source.query(digests));
    }

    private void assertExact(List<TypeSamples> types) {
        source.execute(TypeFamily.USER_TYPES.toArray(String[]::new));
        source.execute(TypeFamily.NAMED_OBJECTS.toArray(String[]::new));
        destination.execute(TypeFamily.NAMED_OBJECTS.toArray(String[]::new));
        List<SampleTable> tables = new ArrayList<>();
        for (TypeSamples type : types) {
            tables.add(new SampleTable(type, true));
            tables.add(new SampleTable(type, false));
        }
        subscribe("public.t_*");

        replicateAndCompare(tables, SampleTable::create);
        assertThat(destination.query(COLUMN_TYPES)).isEqualTo(source.query(COLUMN_TYPES));
        replicateAndCompare(tables, table -> table.change(1, 1));
        replicateAndCompare(tables, table -> table.change(2, SampleTable.MANY));
    }

    private void replicateAndCompare(List<SampleTable> tables, Function<SampleTable, List<String>> statements) {
        source.transaction(tables.stream().map(statements).flatMap(List::stream).toArray(String[]::new));
        replicate();
        // One query for all tables: a connection for each would take longer than the replication.
        String everyRow = tables.stream()
                .map(table -> "SELECT '%1$s', t::text FROM %1$s t".formatted(table.name()))
                .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY 1, 2"));
        assertSameRows("the samples", source.query(everyRow), destination.query(everyRow));
    }

    private static void setForDatabase(PostgresDatabase database, String... settings) {
        for (String setting : settings) {
            database.execute("ALTER DATABASE " + database.name() + " SET " + setting);
        }
    }
}
