package io.wakeline.app.cli;

import io.wakeline.engine.definition.ConnectionUrl;
import io.wakeline.engine.plan.Report;
import io.wakeline.spi.Failure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Forget definitions and remove what Wakeline made for them. Replicated tables stay.")
final class DropCommand extends ReportingAction {
    @Parameters(arity = "0..1", paramLabel = "TARGET", description = "GROUP or GROUP/SUBSCRIPTION. Default: all.")
    @Nullable
    String target;

    @Option(names = "--yes", description = "Run the SQL now.")
    boolean yes;

    @Option(names = "--sql", paramLabel = "DIR", description = "Write the SQL as DIR/CONNECTION.sql, and run none.")
    @Nullable
    Path sql;

    @Option(names = "--force", description = "Go on even if a database cannot be reached.")
    boolean force;

    @Override
    int run(Context context) {
        if (yes == (sql != null)) {
            throw Failure.refused(
                    "drop needs either --yes, to run its SQL, or --sql DIR, to write it down." + "\nTry: wakeline drop "
                            + (target == null ? "" : ConnectionUrl.redactArgument(target) + " ") + "--yes");
        }
        Path scripts = sql == null ? null : context.directory().resolve(sql);
        Report report = operate(context, operations -> operations.drop(target, scripts, force));
        print(context, report, () -> report(report, false, "Nothing is saved."));
        if (sql != null && !report.steps().isEmpty()) {
            context.terminal().log("Run the files in " + sql + " soon: until then the source retains its log.");
        }
        return 0;
    }
}
