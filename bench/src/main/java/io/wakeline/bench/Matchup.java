package io.wakeline.bench;

import java.util.OptionalDouble;

/**
 * One line of the report: a workload between two makes, and whom Wakeline races. To add one, list it in {@link Matchups}.
 *
 * @param target the most that Wakeline's time should be, as a multiple of the peer's
 */
record Matchup(String name, Workload workload, Make source, Make destination, Peer peer, OptionalDouble target) {
    /** It reads the same source as Wakeline, and may write to another make. */
    record Peer(String name, Make destination, Contestant.Factory factory) {}
}
