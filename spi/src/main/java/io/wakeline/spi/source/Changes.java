package io.wakeline.spi.source;

import io.wakeline.spi.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes committed transactions, whole and in commit order. A transaction is the changes since the last commit.
 *
 * <p>Identifying columns are never {@code UNCHANGED}, in either image.
 */
public interface Changes {
    void insert(Layout layout, Row row);

    /** {@code before} may be null if no identifying column changed. */
    void update(Layout layout, @Nullable Row before, Row after);

    void delete(Layout layout, Row before);

    /**
     * A row's change set off the layout's cascades, which the log does not show. It comes before the row's own delete,
     * with no {@code after}, or after its update. The rows are in text, and need only the columns that are referred to.
     */
    void cascade(Layout parent, Row before, @Nullable Row after);

    void truncate(List<Layout> layouts);

    /** The table changed in a way that the log does not spell out, so it must be copied again. The layout has no fields if they are no longer known. */
    void reload(Layout layout, String reason);

    void commit(Commit commit);
}
