package io.wakeline.connector.jdbc.file;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.spi.Scope;

/** Opens a database that is one file, which one connection at a time may write. */
public interface FileDriver {
    enum Access {
        /** The file is missing, and an empty database in memory stands in for it. */
        ABSENT,
        READ,
        /** Makes the file if it is missing. */
        WRITE
    }

    /** A connection in auto-commit mode. If another process is in the way, that is a transient failure. Once the scope is cancelled it is only closed. */
    Sql open(Access access, Scope scope);

    /** Begins a transaction that will write. */
    void begin(Sql sql);

    /** Durable when it returns. */
    void commit(Sql sql);

    void rollback(Sql sql);

    /** Whether an open connection keeps other processes out of the file, even between transactions. */
    boolean keepsOthersOut();
}
