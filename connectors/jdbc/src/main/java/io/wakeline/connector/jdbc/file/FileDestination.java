package io.wakeline.connector.jdbc.file;

import io.wakeline.spi.Endpoint;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.destination.DestinationSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A destination that is one file with one writer. The file is made by the first write, never by a read. */
public abstract class FileDestination implements Destination {
    private final Endpoint endpoint;
    private final String stateSchema;
    private final FileCatalog catalog;
    private final RowStatements.Factory statements;

    protected FileDestination(
            Endpoint endpoint, String stateSchema, FileCatalog catalog, RowStatements.Factory statements) {
        endpoint.requireNoOptions();
        this.endpoint = endpoint;
        this.stateSchema = stateSchema;
        this.catalog = catalog;
        this.statements = statements;
    }

    /** Loads no driver yet. */
    protected abstract FileDriver driver(String connection, Path file);

    @Override
    public final DestinationSession open(Scope scope) {
        Path path = realPath();
        Turns turns = new Turns(SharedFile.at(path), driver(endpoint.name(), path), scope);
        Shapes shapes = new Shapes(turns, catalog);
        return new FileSession(
                endpoint.scheme() + ":" + path,
                turns,
                new FileTables(endpoint.name(), path, stateSchema, turns, catalog, shapes),
                new FileWriter(turns, catalog, shapes, statements),
                new FileState(turns, catalog, stateSchema));
    }

    @Override
    public final int mostLoaders() {
        return 1;
    }

    @Override
    public final boolean ignoresCase() {
        return true;
    }

    @Override
    public final String fold(String name) {
        return name;
    }

    private Path realPath() {
        Path path = Path.of(endpoint.address());
        Path folder = path.getParent();
        if (folder == null || Files.isDirectory(path)) {
            throw Failure.refused(endpoint.name() + ": " + path + " is a folder. Name a file in it.");
        }
        if (!Files.isDirectory(folder)) {
            throw Failure.refused(
                    endpoint.name() + ": the folder " + folder + " does not exist. Make it, or correct the URL.");
        }
        try {
            return Files.exists(path) ? path.toRealPath() : folder.toRealPath().resolve(path.getFileName());
        } catch (IOException e) {
            throw new Failure(
                    Failure.Kind.REFUSED,
                    endpoint.name() + ": " + path + " cannot be reached (" + e + "). Check its permissions.",
                    e);
        }
    }
}
