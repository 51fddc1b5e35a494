package io.wakeline.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Stop applying to a group, also across restarts. Capture goes on.")
final class PauseCommand extends Action {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    String group;

    @Override
    int run(Context context) {
        return operate(context, operations -> {
            operations.setPaused(group, true);
            context.terminal().result(group + " is paused.");
            return 0;
        });
    }
}
