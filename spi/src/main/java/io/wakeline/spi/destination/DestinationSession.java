package io.wakeline.spi.destination;

import io.wakeline.spi.Session;

/** One connection to a destination. All its parts work in one transaction, which ends only when told to. */
public interface DestinationSession extends Session {
    DestinationTables tables();

    Writer writer();

    StateStore state();

    /** Durable when it returns. A deferred constraint that fails is a failure of kind {@code DATA}. */
    void commit();

    void rollback();
}
