package io.wakeline.spi.destination;

/**
 * Names a group's progress at a destination.
 *
 * @param source the source database's identity
 */
public record GroupKey(String source, String group) {}
