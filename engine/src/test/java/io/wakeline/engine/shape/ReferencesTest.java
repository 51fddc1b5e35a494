package io.wakeline.engine.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.table.TableName;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferencesTest {
    @Test
    void parentsAreLoadedBeforeTheirChildren() {
        References references = new References(
                List.of(table("line", false, "order"), table("order", false, "order", "user"), table("user", false)));

        assertThat(references.waves(names("line", "order", "user")))
                .map(References.Wave::tables)
                .containsExactly(names("user"), names("order"), names("line"));
        assertThat(references.withLinked(names("line")))
                .containsExactlyInAnyOrderElementsOf(names("line", "order", "user"));
    }

    @Test
    void aCircleIsLoadedTogetherFromItsDeferrableSide() {
        References references = new References(List.of(table("a", false, "b"), table("b", true, "a")));

        assertThat(references.waves(names("a", "b"))).containsExactly(new References.Wave(names("b", "a"), true));
    }

    @Test
    void aCircleThatCannotBeDeferredIsRefused() {
        References references = new References(List.of(table("a", false, "b"), table("b", false, "a")));

        assertThatThrownBy(() -> references.waves(names("a", "b"))).hasMessageContaining("DEFERRABLE");
    }

    private static ExistingTable table(String name, boolean deferrable, String... parents) {
        List<ExistingTable.ForeignKey> keys = names(parents).stream()
                .map(parent -> new ExistingTable.ForeignKey(parent, deferrable, false))
                .toList();
        return new ExistingTable(names(name).get(0), List.of(), List.of(), keys, false, false);
    }

    private static List<TableName> names(String... names) {
        return Stream.of(names).map(name -> new TableName("s", name)).toList();
    }
}
