package io.wakeline.spi.source;

/**
 * The end of a source transaction.
 *
 * @param micros when it committed, in microseconds since 1970 by the source's clock
 */
public record Commit(Position position, long micros) {}
