package io.wakeline.spi.table;

import java.util.List;

/**
 * A type, collation or extension that a table needs in a database of the source's own family.
 *
 * @param parts what must agree for an existing object of that name to serve
 * @param create the statement that makes it
 */
public record NativeObject(String kind, String schema, String name, List<String> parts, String create) {}
