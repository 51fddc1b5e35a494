package io.wakeline.app.cli;

import io.wakeline.engine.definition.Draft;
import io.wakeline.engine.plan.SaveOptions;
import io.wakeline.engine.service.Workspace;
import io.wakeline.spi.Failure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Save the file, if there is one, then replicate until stopped.")
final class RunCommand extends ReplicatingAction {
    @Mixin
    FileArgument file;

    @Mixin
    SaveFlags flags;

    @Override
    SaveOptions options() {
        return flags.options();
    }

    @Override
    @Nullable
    Draft draft(Workspace workspace, Path directory) {
        if (!file.isAvailable(directory) && (flags.yes || flags.force || flags.prune)) {
            throw Failure.refused("--yes, --force and --prune are for saving a file, and there is none."
                    + "\nTry: wakeline run FILE");
        }
        return file.isAvailable(directory) ? workspace.draft(file.read(directory)) : null;
    }
}
