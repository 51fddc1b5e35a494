package io.wakeline.app.cli;

import io.wakeline.engine.service.Workspace;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Finding;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Report every problem with a file and its databases. Changes nothing.")
final class CheckCommand extends ReportingAction {
    @Mixin
    FileArgument file;

    record Result(boolean ok, List<Finding> findings) {}

    @Override
    int run(Context context) {
        List<Finding> findings = find(context);
        long errors = findings.stream().filter(Finding::blocks).count();
        String verdict = errors == 1 ? "1 problem must be mended." : errors + " problems must be mended.";
        print(
                context,
                new Result(errors == 0, findings),
                () -> findings(findings) + (errors == 0 ? "OK: ready to run." : verdict));
        return errors == 0 ? 0 : Cli.REFUSED;
    }

    private List<Finding> find(Context context) {
        try (Workspace workspace = workspace(context)) {
            return workspace.check(workspace.draft(file.read(context.directory())));
        } catch (Failure failure) {
            if (!json || failure.kind() != Failure.Kind.REFUSED) {
                throw failure;
            }
            return failure.getMessage()
                    .lines()
                    .map(mistake -> Finding.error("", mistake, ""))
                    .toList();
        }
    }
}
