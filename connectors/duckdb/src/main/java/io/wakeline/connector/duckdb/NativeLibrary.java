package io.wakeline.connector.duckdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * The driver copies its library, of tens of megabytes, to the temporary folder at each start, and deletes the copy only
 * at an exit that no signal caused. Linux says which file it is, and needs it no longer once it is loaded.
 */
final class NativeLibrary {
    private static final Path MAPPINGS = Path.of("/proc/self/maps");
    private static final Pattern COPY = Pattern.compile("(?m)/(libduckdb_java\\d+\\.so)$");
    private static final AtomicBoolean REMOVED = new AtomicBoolean();

    private NativeLibrary() {}

    /** For after the driver has connected. */
    static void removeCopy() throws IOException {
        if (!REMOVED.getAndSet(true) && Files.isReadable(MAPPINGS)) {
            List<String> names = COPY.matcher(Files.readString(MAPPINGS, ISO_8859_1))
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            for (String name : names) {
                Files.deleteIfExists(Path.of(System.getProperty("java.io.tmpdir"), name));
            }
        }
    }
}
