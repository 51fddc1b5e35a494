package io.wakeline.app.cli;

import io.wakeline.engine.plan.SaveOptions;
import picocli.CommandLine.Option;

/** How far a save may go. */
final class SaveFlags {
    @Option(names = "--yes", order = 20, description = "Go ahead even if a loaded table is emptied.")
    boolean yes;

    @Option(
            names = "--force",
            order = 21,
            description = "Overwrite changes made by other means, and match patterns against the source again.")
    boolean force;

    @Option(names = "--prune", order = 22, description = "Drop what is saved but not listed.")
    boolean prune;

    SaveOptions options() {
        return new SaveOptions(yes, force, prune);
    }
}
