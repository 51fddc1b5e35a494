package io.wakeline.testkit;

import java.sql.SQLException;

/** A test's own statement failed. */
public final class SqlFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SqlFailure(String statement, SQLException cause) {
        super(cause.getMessage() + "\nin: " + statement, cause);
    }
}
