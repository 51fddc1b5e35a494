package io.wakeline.spi.destination;

import io.wakeline.spi.Scope;

/** A database to write to. Thread-safe. */
public interface Destination {
    DestinationSession open(Scope scope);

    /** The name in this database's own letter case, where it has one. */
    String fold(String name);
}
