package io.wakeline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A JVM with the packaged program in it, which runs one command after another. It is apart from the tests' own, because
 * file locks belong to a process. One whose command hangs, or leaves a thread or an open file behind, fails that test
 * and is not used again.
 */
final class WarmJvm {
    private static final String CLASS_PATH = System.getProperty("wakeline.warm.classpath");
    private static final String MAIN = "io.wakeline.app.WarmMain";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Deque<WarmJvm> IDLE = new ConcurrentLinkedDeque<>();

    private final TempFolder folder = TempFolder.create("wakeline-jvm-");
    private final Path stdout = folder.path().resolve("stdout");
    private final Path stderr = folder.path().resolve("stderr");
    private final Process process;

    private WarmJvm() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder.path(),
                "-cp",
                CLASS_PATH,
                MAIN,
                stdout.toString());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C.UTF-8");
        process = builder.directory(folder.path().toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(stderr.toFile()))
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
    }

    static boolean isConfigured() {
        return CLASS_PATH != null;
    }

    /** Runs a command in an idle JVM, or in a new one if all are at work. */
    static Outcome run(Path directory, Map<String, String> environment, List<String> arguments) {
        try {
            WarmJvm idle = IDLE.pollFirst();
            WarmJvm jvm = idle == null ? new WarmJvm() : idle;
            try {
                Outcome outcome = jvm.execute(directory, environment, arguments);
                IDLE.addFirst(jvm);
                return outcome;
            } catch (IOException | RuntimeException | AssertionError e) {
                jvm.discard();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Outcome execute(Path directory, Map<String, String> environment, List<String> arguments)
            throws IOException {
        String command = "wakeline " + String.join(" ", arguments);
        Files.writeString(stdout, "");
        Files.writeString(stderr, "");
        Writer requests = process.outputWriter(UTF_8);
        requests.write(JSON.writeValueAsString(
                        Map.of("directory", directory.toString(), "environment", environment, "arguments", arguments))
                + "\n");
        requests.flush();
        JsonNode reply = JSON.readTree(awaitReply(command));
        Outcome outcome =
                new Outcome(command, reply.get("exit").asInt(), ChildProcess.read(stdout), ChildProcess.read(stderr));
        if (!reply.get("leftovers").isEmpty()) {
            throw new AssertionError("A command left behind " + reply.get("leftovers") + ": " + outcome);
        }
        return outcome;
    }

    private String awaitReply(String command) {
        FutureTask<String> reply = new FutureTask<>(process.inputReader(UTF_8)::readLine);
        new Thread(reply, "reply to " + command).start();
        try {
            String line = reply.get(ChildProcess.PATIENCE.toSeconds(), TimeUnit.SECONDS);
            if (line == null) {
                throw failure(command, "ended its JVM", null);
            }
            return line;
        } catch (TimeoutException e) {
            throw failure(command, "was still running after " + ChildProcess.PATIENCE.toSeconds() + " s", e);
        } catch (ExecutionException e) {
            throw failure(command, "gave no answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(command, "was interrupted", e);
        }
    }

    private AssertionError failure(String command, String what, Exception cause) {
        return new AssertionError(
                "`%s` %s%n--- stdout%n%s--- stderr%n%s"
                        .formatted(command, what, ChildProcess.read(stdout), ChildProcess.read(stderr)),
                cause);
    }

    private synchronized void discard() {
        process.destroyForcibly().onExit().join();
        folder.close();
    }
}
