package io.wakeline.connector.mysql.value;

import io.wakeline.spi.row.Bytes;

/** Appends one value's text form to a row, without its length. */
@FunctionalInterface
public interface ValueWriter {
    void write(byte[] data, int offset, int length, Bytes out);
}
