package io.wakeline.testkit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** What a finished process left behind. */
public record Outcome(String command, int exit, String stdout, String stderr) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Fails, showing all output, unless the process ended with this status. */
    public Outcome assertExit(int expected) {
        if (exit != expected) {
            throw new AssertionError("Expected exit status " + expected + ", but " + this);
        }
        return this;
    }

    public Outcome assertSuccess() {
        return assertExit(0);
    }

    /** Standard output followed by standard error. */
    public String output() {
        return stdout + stderr;
    }

    /** Standard output, parsed. */
    public JsonNode json() {
        try {
            return JSON.readTree(stdout);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Expected JSON on standard output, but " + this, e);
        }
    }

    @Override
    public String toString() {
        return "`%s` exited with %d%n--- stdout%n%s--- stderr%n%s".formatted(command, exit, stdout, stderr);
    }
}
