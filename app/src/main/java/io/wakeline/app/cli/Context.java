package io.wakeline.app.cli;

import io.wakeline.spi.Scope;
import java.nio.file.Path;
import java.util.Map;

/**
 * What every command works with.
 *
 * @param directory the working folder, from which relative paths count
 * @param scope is cancelled when the process is asked to stop
 */
public record Context(Terminal terminal, Path directory, Map<String, String> environment, Scope scope) {}
