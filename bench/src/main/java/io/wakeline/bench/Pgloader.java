package io.wakeline.bench;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.MySqlDatabase;
import io.wakeline.testkit.TempFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** pgloader with its defaults, timed as a whole process. It makes the tables, loads them and builds their keys. */
record Pgloader(Database source, Database destination) implements Contestant {
    static final String NAME = "pgloader";

    @Override
    public void baseline() {
        throw new UnsupportedOperationException("pgloader cannot follow changes.");
    }

    @Override
    public Timing run() {
        String command = "LOAD DATABASE FROM %s INTO %s ALTER SCHEMA '%s' RENAME TO 'public';%n"
                .formatted(
                        source.url().replace("mariadb:", "mysql:"), destination.url(), ((MySqlDatabase) source).name());
        try (TempFolder folder = TempFolder.create("wakeline-pgloader-")) {
            Path file = Files.writeString(folder.path().resolve("copy.load"), command);
            return Timing.of(
                    () -> Programs.run(List.of(NAME, "--root-dir", folder.path().toString(), file.toString())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        // The program has ended by now.
    }
}
