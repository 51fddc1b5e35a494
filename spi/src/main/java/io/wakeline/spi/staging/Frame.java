package io.wakeline.spi.staging;

import java.nio.ByteBuffer;

/**
 * A piece of the staged stream: either whole transactions, or a part of one.
 *
 * @param last the ordinal of its last commit, or 0 if its transaction goes on in the next frame
 * @param firstMicros the time of its first commit, or 0
 * @param payload all of an array; readers share it, and must not move or change it
 */
public record Frame(long last, long firstMicros, ByteBuffer payload) {
    public boolean endsOnCommit() {
        return last != 0;
    }
}
