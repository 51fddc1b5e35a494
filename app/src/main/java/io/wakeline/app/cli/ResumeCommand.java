package io.wakeline.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Apply again after a pause, or retry a group in error.")
final class ResumeCommand extends Action {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    String group;

    @Override
    int run(Context context) {
        return operate(context, operations -> {
            operations.setPaused(group, false);
            context.terminal().result(group + " is resumed.");
            return 0;
        });
    }
}
