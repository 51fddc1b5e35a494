package io.wakeline.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.app.cli.Cli;
import io.wakeline.app.cli.Context;
import io.wakeline.app.cli.Terminal;
import io.wakeline.engine.support.Json;
import io.wakeline.spi.Scope;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The inside of the testkit's {@code WarmJvm}: runs a command for each line of its input, and answers with a line. An empty line cancels the command. */
public final class WarmMain {
    record Request(String directory, Map<String, String> environment, List<String> arguments) {}

    record Reply(int exit, List<String> leftovers) {}

    private WarmMain() {}

    /** The one argument is the file that takes the commands' standard output. */
    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        PrintStream out = new PrintStream(new FileOutputStream(args[0], true), true, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.setOut(out);
        ExecutorService worker = Executors.newSingleThreadExecutor();
        Leftovers leftovers = worker.submit(Leftovers::new).get();
        Scope scope = new Scope();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            if (line.isEmpty()) {
                scope.cancel();
                continue;
            }
            Request request = Json.read(line, Request.class, "A request");
            scope = new Scope();
            Context context = new Context(
                    new Terminal(out, err, false), Path.of(request.directory()), request.environment(), scope);
            worker.execute(() -> {
                int exit = new Cli(context).run(request.arguments().toArray(String[]::new));
                replies.println(Json.write(new Reply(exit, leftovers.find())).replace('\n', ' '));
            });
        }
        System.exit(0);
    }
}
