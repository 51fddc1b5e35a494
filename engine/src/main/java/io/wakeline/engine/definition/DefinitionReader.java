package io.wakeline.engine.definition;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.definition.GroupDefinition.Entry;
import io.wakeline.engine.definition.GroupDefinition.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The one parser of definitions, for the user's files and for the saved copy alike. */
public final class DefinitionReader {
    static final int VERSION = 1;
    static final List<String> FILE_KEYS = List.of("version", "connections", "sources", "groups");
    static final List<String> CONNECTION_KEYS = List.of(
            "url",
            "user",
            "password",
            "password_file",
            "properties",
            "fold_identifiers",
            "state_schema",
            "type_map",
            "widen_text");
    static final List<String> SOURCE_KEYS = List.of("staging_limit", "on_staging_full");
    static final List<String> GROUP_KEYS =
            List.of("source", "destination", "type", "baseline_parallelism", "defaults", "subscriptions");
    static final List<String> DEFAULT_KEYS =
            List.of("except", "to_schema", "fold_identifiers", "create", "clear", "on_lossy_value");
    static final List<String> ENTRY_KEYS = Stream.concat(Stream.of("table", "name", "to"), DEFAULT_KEYS.stream())
            .toList();

    private static final long SMALLEST_LIMIT = 1024;

    private final BiFunction<String, String, String> passwordFiles;
    private final Mistakes mistakes = new Mistakes();
    private final Set<String> connectionNames = new LinkedHashSet<>();
    private final Connections connections;
    private final Map<Entry, String> places = new HashMap<>();

    private DefinitionReader(Path folder, BiFunction<String, String, String> passwordFiles) {
        this.connections = new Connections(folder);
        this.passwordFiles = passwordFiles;
    }

    /**
     * Reads a user's file.
     *
     * @param label what messages call it
     * @param file its absolute path, from which relative paths count
     */
    public static Draft read(String label, Path file, String text, Path dataFolder) {
        return new DefinitionReader(requireNonNull(file.getParent()), (connection, given) -> {
                    Path path = file.resolveSibling(given).normalize();
                    String own = ConnectionDefinition.secretPath(connection);
                    if (given.startsWith("${")) {
                        return given;
                    }
                    return path.equals(dataFolder.resolve(own)) ? own : path.toString();
                })
                .read(file.toString(), Yaml.parse(label, text));
    }

    /** Reads what {@link DefinitionWriter} wrote. */
    public static Definitions readSaved(String text) {
        return new DefinitionReader(Path.of(""), (connection, given) -> given)
                .read("", Yaml.parse("the saved definitions", text))
                .definitions();
    }

    private Draft read(String origin, Yaml root) {
        Yaml version = root.map().get("version");
        if (version != null && !version.text().equals(Integer.toString(VERSION))) {
            throw version.refuse("this Wakeline reads version " + VERSION + " of the file, not " + version.text()
                    + ". Write `version: " + VERSION + "`, or run a newer Wakeline.");
        }
        Yaml.Fields file = root.fields(FILE_KEYS, mistakes);
        connectionNames.addAll(file.map("connections").keySet());
        file.map("connections").forEach((name, value) -> mistakes.within(() -> connection(name, value)));
        Map<String, SourceDefinition> sources = new LinkedHashMap<>();
        file.map("sources")
                .forEach((name, source) -> mistakes.within(() -> sources.put(known(name, source), source(source))));
        Map<String, GroupDefinition> groups = new LinkedHashMap<>();
        file.map("groups").forEach((name, group) -> mistakes.within(() -> groups.put(name, group(name, group))));
        mistakes.raise();
        return new Draft(
                origin, new Definitions(connections.definitions(), sources, groups), connections.passwords(), places);
    }

    private void connection(String name, Yaml value) {
        Names.check(name, value.place());
        String place = value.place() + ": connection " + name;
        if (value.isText()) {
            connections.add(name, ConnectionDefinition.of(value.text()), place);
            return;
        }
        Yaml.Fields fields = value.fields(CONNECTION_KEYS, mistakes);
        String passwordFile = fields.text("password_file");
        ConnectionDefinition given = new ConnectionDefinition(
                fields.required("url").text(),
                fields.text("user"),
                fields.text("password"),
                passwordFile == null ? null : passwordFiles.apply(name, passwordFile),
                texts(fields.map("properties")),
                fields.optional("fold_identifiers").map(Yaml::flag).orElse(true),
                fields.text("state_schema"),
                texts(fields.map("type_map")),
                fields.optional("widen_text")
                        .map(percent -> percent.number(0, 1000))
                        .orElse(0));
        connections.add(name, given, place);
    }

    private static Map<String, String> texts(Map<String, Yaml> values) {
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((key, value) -> texts.put(key, value.text()));
        return texts;
    }

    private String known(String connection, Yaml at) {
        if (!connectionNames.contains(connection)) {
            mistakes.add(at.refuse("there is no connection " + ConnectionUrl.redact(connection) + "."
                    + Spelling.suggest(connection, connectionNames) + " Name one of those under `connections`."));
        }
        return connection;
    }

    private SourceDefinition source(Yaml value) {
        Yaml.Fields fields = value.fields(SOURCE_KEYS, mistakes);
        return new SourceDefinition(
                fields.optional("staging_limit").map(DefinitionReader::size).orElse(null),
                fields.optional("on_staging_full")
                        .map(it -> it.choice(SourceDefinition.WhenFull.class))
                        .orElse(SourceDefinition.WhenFull.WAIT));
    }

    private static long size(Yaml value) {
        long bytes = Sizes.parse(value.text()).orElse(0);
        if (bytes < SMALLEST_LIMIT) {
            throw value.refuse(
                    "staging_limit must be a size of 1kB or more, such as 500MB or 20GB, not " + value.text() + ".");
        }
        return bytes;
    }

    private GroupDefinition group(String name, Yaml value) {
        Names.check(name, value.place());
        Yaml.Fields fields = value.fields(GROUP_KEYS, mistakes);
        fields.optional("type").ifPresent(type -> type.choice(List.of("incremental")));
        Yaml source = fields.required("source");
        Yaml destination = fields.required("destination");
        Yaml subscriptions = fields.required("subscriptions");
        List<Entry> entries = new ArrayList<>();
        subscriptions.items().forEach(item -> mistakes.within(() -> entries.add(entry(item))));
        if (subscriptions.items().isEmpty()) {
            throw subscriptions.refuse("subscriptions needs at least one item, such as `- table: \"*\"`.");
        }
        return new GroupDefinition(
                known(source.text(), source),
                known(destination.text(), destination),
                fields.optional("baseline_parallelism")
                        .map(count -> count.number(1, 64))
                        .orElse(null),
                fields.optional("defaults")
                        .map(defaults -> options(defaults.fields(DEFAULT_KEYS, mistakes)))
                        .orElse(Options.NONE),
                entries);
    }

    private Entry entry(Yaml value) {
        if (value.isText()) {
            throw value.refuse("a subscription needs the key table, as in `- table: " + value.text() + "`.");
        }
        Yaml.Fields fields = value.fields(ENTRY_KEYS, mistakes);
        Yaml table = fields.required("table");
        Entry entry = new Entry(table.text(), fields.text("name"), fields.text("to"), options(fields));
        boolean pattern = TablePattern.of(entry.table()).isPattern();
        if (pattern && (entry.name() != null || entry.to() != null)) {
            throw table.refuse("a pattern stands for many tables, so it cannot have one `name` or `to`."
                    + " Give that table an entry of its own, or use `to_schema`.");
        }
        if (!pattern && !entry.options().except().isEmpty()) {
            throw table.refuse("`except` goes with a pattern, and " + entry.table() + " is one table. Remove it.");
        }
        places.putIfAbsent(entry, table.place());
        return entry;
    }

    private static Options options(Yaml.Fields fields) {
        fields.optional("create").ifPresent(create -> create.choice(List.of("auto")));
        fields.optional("clear").ifPresent(clear -> clear.choice(List.of("auto")));
        return new Options(
                fields.optional("except").map(Yaml::texts).orElse(List.of()),
                fields.text("to_schema"),
                fields.optional("fold_identifiers").map(Yaml::flag).orElse(null),
                fields.optional("on_lossy_value")
                        .map(it -> it.choice(OnLossy.class))
                        .orElse(null));
    }
}
