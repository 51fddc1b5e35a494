package io.wakeline.app.cli;

import io.wakeline.spi.Scope;
import java.util.Map;

/**
 * What every command works with.
 *
 * @param scope is cancelled when the process is asked to stop
 */
public record Context(Terminal terminal, Map<String, String> environment, Scope scope) {}
