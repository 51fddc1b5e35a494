package io.wakeline.spi.table;

/** A make of database and its major version. Native types and values mean something only within one family. */
public record Dialect(String family, int version) {}
