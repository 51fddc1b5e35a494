package io.wakeline.testkit;

/** A command that was started in the background. */
public interface Running {
    boolean isAlive();

    /** Standard error so far. */
    String stderr();

    /** Waits for the end. */
    Outcome awaitExit();

    /** Asks it to stop, and waits for the end. */
    Outcome terminate();

    /** Sends SIGKILL and waits for the end. */
    Outcome kill();

    /** Ends it in whichever way is quickest, when the test has no more use for it. */
    void dismiss();
}
