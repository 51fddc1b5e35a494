package io.wakeline.spi.source;

import io.wakeline.spi.Finding;
import io.wakeline.spi.Step;
import io.wakeline.spi.table.TableName;
import java.util.Collection;
import java.util.List;

/** What capture needs at a source. Every method only reads, and answers for the present state. */
public interface CaptureSetup {
    /** Settings and privileges that stand in the way of capturing and copying these tables. */
    List<Finding> check(Collection<TableName> tables);

    /** What an administrator should know before tables are captured, although nothing is wrong. */
    List<Finding> cautions();

    /** The steps still needed to capture these tables, beside those that are captured already. */
    List<Step> prepare(Collection<TableName> tables);

    /** The steps that keep the application's statements working after DDL on captured tables. Asked often. */
    List<Step> repairs();

    /** The steps that give up the log kept so far, so that {@link #prepare} starts afresh. */
    List<Step> abandonLog();

    /** The steps that undo the set-up for all tables but these; with none, all of it. */
    List<Step> release(Collection<TableName> kept);
}
