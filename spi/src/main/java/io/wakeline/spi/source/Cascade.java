package io.wakeline.spi.source;

import java.util.List;

/**
 * A foreign key whose actions on its child table the source's log does not show.
 *
 * @param child has no cascades of its own; those that go on from it are listed beside this one
 * @param columns places in the child's rows, as {@code parentColumns} are in the parent's
 * @param exact whether a child's values are the very same as its parent's, and not merely equal in a collation
 */
public record Cascade(
        String parentId,
        List<Integer> parentColumns,
        Layout child,
        List<Integer> columns,
        Action onDelete,
        Action onUpdate,
        boolean exact) {
    public enum Action {
        NONE,
        CASCADE,
        SET_NULL
    }
}
