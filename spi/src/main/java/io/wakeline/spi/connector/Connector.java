package io.wakeline.spi.connector;

import io.wakeline.spi.Endpoint;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.source.Source;
import java.util.List;

/** A make of database, found through {@link java.util.ServiceLoader}. Neither method connects. */
public interface Connector {
    /** The URL schemes that it serves, the usual one first. */
    List<String> schemes();

    /**
     * The database as a source.
     *
     * @param captureName names what capture makes at the source; lower-case letters, digits and underscores
     */
    Source source(Endpoint endpoint, String captureName);

    Destination destination(Endpoint endpoint);
}
