package io.wakeline.testkit;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/** Builds a definition file. It is written as JSON, which is also YAML and leaves no doubt about quoting. */
public final class Definition {
    private final ObjectMapper mapper = new ObjectMapper();
    private final ObjectNode root = mapper.createObjectNode().put("version", 1);

    /** Adds a connection, or replaces its URL. */
    public Definition connection(String name, String url) {
        return connectionKey(name, "url", url);
    }

    public Definition connectionKey(String name, String key, Object value) {
        return set("connections", name, key, value);
    }

    public Definition sourceKey(String name, String key, Object value) {
        return set("sources", name, key, value);
    }

    public Definition group(String name, String source, String destination) {
        return groupKey(name, "source", source).groupKey(name, "destination", destination);
    }

    public Definition groupKey(String name, String key, Object value) {
        return set("groups", name, key, value);
    }

    /** Adds a plain subscription for each table or pattern. */
    public Definition subscribe(String group, String... tables) {
        for (String table : tables) {
            subscribe(group, Map.of("table", table));
        }
        return this;
    }

    /** Adds one subscription with these keys. */
    public Definition subscribe(String group, Map<String, ?> keys) {
        entry("groups", group).withArrayProperty("subscriptions").add(mapper.<ObjectNode>valueToTree(keys));
        return this;
    }

    public String text() {
        return root.toPrettyString() + "\n";
    }

    private Definition set(String section, String name, String key, Object value) {
        entry(section, name).set(key, mapper.valueToTree(value));
        return this;
    }

    private ObjectNode entry(String section, String name) {
        return root.withObjectProperty(section).withObjectProperty(name);
    }
}
