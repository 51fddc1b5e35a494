package io.wakeline.app.cli;

import io.wakeline.spi.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Return once the destination holds all that was committed before the call.")
final class WaitCommand extends Action {
    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Default: all.")
    @Nullable
    String group;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "Fail after this long. Default: never.")
    @Nullable
    Double timeout;

    @Override
    int run(Context context) {
        if (timeout != null && !(timeout >= 0 && timeout < Integer.MAX_VALUE)) {
            throw Failure.refused("--timeout must be zero or more seconds.\nTry: wakeline wait --timeout 60");
        }
        Duration limit = timeout == null ? null : Duration.ofMillis(Math.round(timeout * 1000));
        return operate(context, operations -> {
            operations.await(group, limit);
            return 0;
        });
    }
}
