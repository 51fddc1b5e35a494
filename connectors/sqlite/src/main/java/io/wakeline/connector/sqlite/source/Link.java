package io.wakeline.connector.sqlite.source;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.sqlite.file.DatabaseFile;
import io.wakeline.connector.sqlite.file.Transactions;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;

/** A lasting connection to a source file, which notices when another file takes that path. */
final class Link implements AutoCloseable {
    /** With a rollback journal, a commit that waits for a reader keeps everyone else waiting too. */
    private static final Duration LONGEST_COMMIT_WAIT = Duration.ofSeconds(1);

    private final DatabaseFile file;
    private final Scope scope;
    private final String fileKey;
    private final Sql sql;

    Link(DatabaseFile file, Scope scope) {
        this.file = file;
        this.scope = scope;
        this.fileKey = fileKey();
        this.sql = file.open(scope);
    }

    DatabaseFile file() {
        return file;
    }

    Sql sql() {
        return sql;
    }

    <T> T reading(Supplier<T> work) {
        requireSameFile();
        return Transactions.reading(sql, work);
    }

    /** Runs one transaction on a connection of its own. */
    <T> T writing(Function<Sql, T> work) {
        requireSameFile();
        try (Sql writer = file.open(scope)) {
            return Transactions.writing(writer, () -> {
                writer.execute("PRAGMA busy_timeout = " + LONGEST_COMMIT_WAIT.toMillis());
                return work.apply(writer);
            });
        }
    }

    private void requireSameFile() {
        scope.check();
        if (!fileKey.equals(fileKey())) {
            throw new Failure(Failure.Kind.TRANSIENT, file.name() + ": " + file.path() + " was removed or replaced.");
        }
    }

    private String fileKey() {
        try {
            return String.valueOf(
                    Files.readAttributes(file.path(), BasicFileAttributes.class).fileKey());
        } catch (IOException absent) {
            return "";
        }
    }

    @Override
    public void close() {
        sql.close();
    }
}
