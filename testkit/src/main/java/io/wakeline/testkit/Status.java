package io.wakeline.testkit;

import com.fasterxml.jackson.databind.JsonNode;

/** The output of {@code status --json}. Asking for a name that it lacks fails the test. */
public record Status(JsonNode json) {
    public boolean running() {
        return json.path("running").asBoolean();
    }

    public JsonNode source(String name) {
        return named(json.path("sources"), name);
    }

    public JsonNode group(String name) {
        return named(json.path("groups"), name);
    }

    public JsonNode subscription(String group, String name) {
        return named(group(group).path("subscriptions"), name);
    }

    public String state(String group) {
        return group(group).path("state").asText();
    }

    public String state(String group, String subscription) {
        return subscription(group, subscription).path("state").asText();
    }

    /** The group's error, or an empty string. */
    public String error(String group) {
        return group(group).path("error").asText("");
    }

    public boolean retrying(String group) {
        return group(group).path("retrying").asBoolean();
    }

    private JsonNode named(JsonNode list, String name) {
        for (JsonNode entry : list) {
            if (entry.path("name").asText().equals(name)) {
                return entry;
            }
        }
        throw new AssertionError("The status has no entry named " + name + ": " + json);
    }

    @Override
    public String toString() {
        return json.toString();
    }
}
