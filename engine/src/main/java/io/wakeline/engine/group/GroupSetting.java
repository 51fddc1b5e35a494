package io.wakeline.engine.group;

import io.wakeline.engine.capture.Capture;
import io.wakeline.engine.control.ControlStore;
import io.wakeline.engine.control.Events;
import io.wakeline.engine.control.Saved;
import io.wakeline.engine.definition.GroupDefinition;
import io.wakeline.engine.shape.Typing;
import io.wakeline.spi.Failure;

/**
 * What a group works with.
 *
 * @param owner this process's name at destinations
 * @param windowBytes how much of the staged stream one window takes
 */
public record GroupSetting(
        Saved.Group group,
        Capture capture,
        Typing typing,
        ControlStore control,
        Events events,
        GroupDefinition definition,
        String owner,
        long windowBytes) {

    String name() {
        return group.key().group();
    }

    String label(Member member) {
        return name() + "/" + member.name();
    }

    /** {@code reason} ends in a full stop. */
    Failure gap(String reason) {
        return new Failure(
                Failure.Kind.GAP,
                name() + ": there is a gap in the changes: " + reason + " Run `wakeline baseline " + name()
                        + "` to copy the group's tables again.");
    }
}
