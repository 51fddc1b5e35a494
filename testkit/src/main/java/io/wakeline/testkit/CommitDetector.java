package io.wakeline.testkit;

/** Follows what one client sends to a database, and tells when it asks for a commit. */
public interface CommitDetector {
    /** Takes the client's next bytes. Returns whether they complete a request to commit. */
    boolean completesCommit(byte[] bytes, int length);
}
