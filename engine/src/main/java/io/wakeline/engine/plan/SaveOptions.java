package io.wakeline.engine.plan;

/**
 * How far a save may go.
 *
 * @param yes it may empty loaded tables
 * @param force it may overwrite changes made by other means, and it works out every group anew
 * @param prune it drops what the draft does not have
 */
public record SaveOptions(boolean yes, boolean force, boolean prune) {}
