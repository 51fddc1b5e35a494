package io.wakeline.testkit.pair;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.Dialect.Capability;
import io.wakeline.testkit.Dialect.Type;
import io.wakeline.testkit.Session;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Values and names that every database can hold arrive exactly, through a baseline and through the stream. */
public abstract class ValueContract extends PairContract {
    private static final int MANY = 500;

    @Test
    void numbersAreExact() {
        assertArriveIntact(
                new Column("bigint", 9_007_199_254_740_993L, Long.MIN_VALUE, Long.MAX_VALUE, 0L, null),
                new Column(type(Type.DOUBLE), 1e-300, 0.1, Double.MAX_VALUE, -1.0 / 3, null));
    }

    @Test
    void longDecimalsAreExact() {
        require(source, Capability.LONG_DECIMALS);
        assertArriveIntact(new Column(
                "decimal(38, 25)",
                new BigDecimal("0.1234567890123456789012345"),
                new BigDecimal("-9999999999999.0000000000000000000000001"),
                BigDecimal.ZERO,
                null));
    }

    @Test
    void textAndBinariesThatLookLikeSyntaxStayDistinct() {
        byte[] everyByte = new byte[256];
        for (int i = 0; i < everyByte.length; i++) {
            everyByte[i] = (byte) i;
        }
        Object[] texts = {
            "",
            null,
            "\\N",
            "NULL",
            "null",
            " ",
            "a\tb",
            "a\nb",
            "a\r\n",
            "\\",
            "\\\\",
            "\n\\.\n",
            "'",
            "\"",
            "a,b",
            "{a}",
            "?",
            "$1",
            "\uD83E\uDD86",
            "é",
            "e\u0301",
            "日本語",
            "\uFEFF"
        };
        assertArriveIntact(
                new Column(type(Type.LONG_TEXT), texts),
                new Column(type(Type.BINARY), new byte[0], null, new byte[16], everyByte, new byte[] {'\\', 'N'}));
    }

    @Test
    void namesThatNeedQuotingWorkInEveryStatement() {
        List<String> tables = List.of("Order Details", "select", "a.b", "it's \"x\"; --", "表", "100%s ?");
        List<String> columns = List.of("Key Column", "from", "a.b", "q\"'; --", "größe", "$1 ?");
        List<String> quoted = columns.stream().map(source.dialect()::quote).toList();
        for (String table : tables) {
            source.execute(
                    "CREATE TABLE %s (%s int, PRIMARY KEY (%s))"
                            .formatted(quote(source, table), String.join(" int, ", quoted), quoted.get(0)),
                    insertNumbers(table, 1, 2 * MANY));
        }
        String[] sync = {"sync", source.url(), destination.url(), "--keep-case", "--once"};
        wakeline.succeed(sync);

        for (String table : tables) {
            source.execute(
                    insertNumbers(table, -MANY, -1),
                    "UPDATE %s SET %s = 0 WHERE %s > %d"
                            .formatted(quote(source, table), quoted.get(3), quoted.get(0), MANY),
                    "DELETE FROM %s WHERE %s BETWEEN 1 AND %d".formatted(quote(source, table), quoted.get(0), MANY));
        }
        wakeline.succeed(sync);

        for (String table : tables) {
            assertSameRows(table, source.rows(quote(source, table)), destination.rows(quote(destination, table)));
        }
    }

    /** Each value is copied, inserted and written by an update, among few rows and among many. */
    private void assertArriveIntact(Column... columns) {
        int few = 0;
        for (int i = 0; i < columns.length; i++) {
            source.execute("CREATE TABLE t" + i + " (id int PRIMARY KEY, v " + columns[i].type() + ")");
            few = Math.max(few, columns[i].values().size());
        }
        int rows = 0;
        subscribe("t*");
        for (int added : new int[] {MANY, few, MANY}) {
            try (Session session = source.begin()) {
                for (int i = 0; i < columns.length; i++) {
                    for (int n = 0; n < added; n++) {
                        session.update("UPDATE t" + i + " SET v = ? WHERE id = ?", columns[i].value(n + rows + 1), n);
                    }
                    for (int id = rows; id < rows + added; id++) {
                        session.update("INSERT INTO t" + i + " VALUES (?, ?)", id, columns[i].value(id));
                    }
                }
                session.commit();
            }
            rows += added;
            replicate();
            for (int i = 0; i < columns.length; i++) {
                assertCopied("t" + i);
                assertThat(destination.count("t" + i)).isEqualTo(rows);
            }
        }
    }

    private String insertNumbers(String table, int first, int last) {
        return "INSERT INTO " + quote(source, table) + " SELECT n, n, n, n, n, n FROM "
                + source.dialect().series(first, last);
    }

    private static String quote(Database database, String name) {
        return database.dialect().quote(name);
    }

    private String type(Type type) {
        return source.dialect().typeName(type);
    }

    private record Column(String type, List<Object> values) {
        Column(String type, Object... values) {
            this(type, Arrays.asList(values));
        }

        Object value(int index) {
            return values.get(index % values.size());
        }
    }
}
