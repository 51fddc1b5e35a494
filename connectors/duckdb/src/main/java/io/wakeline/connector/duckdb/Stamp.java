package io.wakeline.connector.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What the file system says of a database and its WAL, which differs after every commit. The files are not opened,
 * because closing one would drop the lock that DuckDB holds on it for this process.
 *
 * @param modified the later of their times
 */
record Stamp(String text, Instant modified) {
    private static final Duration TICK = Duration.ofMillis(20);
    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    static Stamp of(Path file) throws IOException {
        Stamp database = ofOne(file);
        try {
            Stamp log = ofOne(file.resolveSibling(file.getFileName() + ".wal"));
            return new Stamp(
                    database.text + " " + log.text,
                    log.modified.isAfter(database.modified) ? log.modified : database.modified);
        } catch (NoSuchFileException checkpointed) {
            return database;
        }
    }

    /** How much longer another write could get the same time from the file system's clock, and go unnoticed. */
    Duration ambiguousFor() {
        Duration tick = modified.equals(modified.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : TICK;
        Duration left = Duration.between(Instant.now(), modified.plus(tick));
        return left.compareTo(tick) > 0 ? tick : left;
    }

    private static Stamp ofOne(Path file) throws IOException {
        BasicFileAttributes seen = Files.readAttributes(file, BasicFileAttributes.class);
        Object inode = file.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? Files.getAttribute(file, "unix:ino")
                : seen.creationTime();
        return new Stamp(
                inode + "/" + seen.size() + "/" + seen.lastModifiedTime(),
                seen.lastModifiedTime().toInstant());
    }
}
