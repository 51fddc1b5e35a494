package io.wakeline.app.cli;

import io.wakeline.engine.plan.Report;
import io.wakeline.engine.service.Operations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Store the definitions and run the plan's SQL. A running service picks them up.")
final class SaveCommand extends ReportingAction {
    @Mixin
    FileArgument file;

    @Mixin
    SaveFlags flags;

    @Override
    int run(Context context) {
        Operations.DefinitionFile definitions = file.read(context.directory());
        Report report = operate(context, operations -> operations.save(definitions, flags.options()));
        print(context, report, () -> report(report, false, "Nothing to do."));
        return 0;
    }
}
