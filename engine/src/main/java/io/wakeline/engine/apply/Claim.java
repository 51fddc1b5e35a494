package io.wakeline.engine.apply;

import io.wakeline.spi.Failure;
import io.wakeline.spi.destination.DestinationSession;
import io.wakeline.spi.destination.GroupKey;
import io.wakeline.spi.source.Position;

/** The right to write a group, which lasts until another process, or a later connection of this one, takes it. */
public record Claim(GroupKey key, long epoch, String stream) {
    /** Commits the session's work if the right still holds. */
    public void commit(DestinationSession session) {
        hold(session);
        session.commit();
    }

    /** Fails unless the right still holds, and keeps it until the transaction ends. */
    public void hold(DestinationSession session) {
        require(session.state().hold(key, epoch));
    }

    /** As {@link #commit}, and moves the group's position. */
    public void commit(DestinationSession session, Position position) {
        require(session.state().advance(key, epoch, position));
        session.commit();
    }

    private void require(boolean held) {
        if (!held) {
            throw fenced(key.group());
        }
    }

    public static Failure fenced(String group) {
        return Failure.stopped(group + ": this process is fenced off, because another Wakeline has taken the group over"
                + " or its progress was removed at the destination. Run only one Wakeline for a group.");
    }
}
