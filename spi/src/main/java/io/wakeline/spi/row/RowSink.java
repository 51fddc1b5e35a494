package io.wakeline.spi.row;

/** Takes rows one by one. A row is good only during the call. */
@FunctionalInterface
public interface RowSink {
    void accept(Row row);
}
