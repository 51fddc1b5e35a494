package io.wakeline.app.cli;

import io.wakeline.engine.service.Workspace;
import picocli.CommandLine.Command;

@Command(description = "Print the saved definitions as a file, without secrets.")
final class ExportCommand extends Action {
    @Override
    int run(Context context) {
        try (Workspace workspace = workspace(context)) {
            context.terminal().file(workspace.export());
        }
        return 0;
    }
}
