package io.wakeline.engine.definition;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.spi.table.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablePatternTest {
    private static final TableName ORDERS = new TableName("public", "orders");
    private static final TableName CAPITAL = new TableName("public", "Orders");
    private static final TableName ARCHIVED = new TableName("archive", "orders_2020");
    private static final TableName DOTTED = new TableName("archive", "public.x");
    private static final TableName STARRED = new TableName("a.b", "or*\"s");
    private static final List<TableName> ALL = List.of(ORDERS, CAPITAL, ARCHIVED, DOTTED, STARRED);

    @Test
    void theExactSpellingWinsAndAnyCaseServesOtherwise() {
        assertThat(select("Orders")).containsExactly(CAPITAL);
        assertThat(select("ARCHIVE.ORDERS_2020")).containsExactly(ARCHIVED);
        assertThat(select("ORDERS")).containsExactly(ORDERS, CAPITAL);
    }

    @Test
    void aStarStaysWithinTheSchemaOrTheName() {
        assertThat(select("public.*")).containsExactly(ORDERS, CAPITAL);
        assertThat(select("orders*")).containsExactly(ORDERS, ARCHIVED);
        assertThat(select("pub*ers")).isEmpty();
        assertThat(select("*")).isEqualTo(ALL);
    }

    @Test
    void everyTableHasATextThatNamesItAlone() {
        assertThat(ALL).allSatisfy(table -> {
            assertThat(TablePattern.of(TablePattern.naming(table)).isPattern()).isFalse();
            assertThat(select(TablePattern.naming(table))).containsExactly(table);
        });
    }

    private static List<TableName> select(String text) {
        return TablePattern.of(text).select(ALL);
    }
}
