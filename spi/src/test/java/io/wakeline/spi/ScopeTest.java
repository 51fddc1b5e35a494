package io.wakeline.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScopeTest {
    @Test
    void everyScopeBelowIsCancelledBeforeAnyActionRuns() {
        Scope root = new Scope();
        List<Scope> leaves =
                Stream.generate(() -> root.child().child()).limit(20).toList();
        List<Boolean> seen = new ArrayList<>();
        leaves.forEach(leaf -> leaf.onCancel(() -> seen.add(leaves.stream().allMatch(Scope::isCancelled))));

        root.cancel();

        assertThat(seen).hasSize(20).containsOnly(true);
    }

    @Test
    void aChildIsCancelledAloneAndAWithdrawnActionNeverRuns() {
        Scope root = new Scope();
        Scope child = root.child();
        List<String> ran = new ArrayList<>();
        child.onCancel(() -> ran.add("withdrawn")).run();

        child.close();
        child.onCancel(() -> ran.add("late"));

        assertThat(root.isCancelled()).isFalse();
        assertThat(ran).containsExactly("late");
    }
}
