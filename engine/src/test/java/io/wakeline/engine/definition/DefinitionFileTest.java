package io.wakeline.engine.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.wakeline.engine.definition.GroupDefinition.Entry;
import io.wakeline.engine.definition.GroupDefinition.Options;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DefinitionFileTest {
    private static final Path DOCS = Path.of("..", "docs");
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```yaml\n(.*?)```");

    @Property(tries = 500, seed = "1")
    void whatIsWrittenReadsBackTheSame(@ForAll @StringLength(min = 1, max = 12) String text) {
        Assume.that(!text.contains("*"));
        Options options = new Options(List.of(), text, false, OnLossy.NULL);
        Definitions definitions = new Definitions(
                Map.of(
                        "no",
                        new ConnectionDefinition(
                                "postgresql://a:${P}@h/d",
                                text,
                                null,
                                null,
                                Map.of("x", text),
                                false,
                                text,
                                Map.of(text, text),
                                20)),
                Map.of("no", new SourceDefinition(1536L, SourceDefinition.WhenFull.REBASELINE)),
                Map.of(
                        "2024",
                        new GroupDefinition(
                                "no",
                                "no",
                                3,
                                new Options(List.of(text), null, null, null),
                                List.of(new Entry(text, text, text, options)))));

        assertThat(DefinitionReader.readSaved(DefinitionWriter.write(definitions)))
                .isEqualTo(definitions);
    }

    @Test
    void theSchemaHasExactlyTheKeysThatAreRead() throws IOException {
        JsonNode schema =
                new ObjectMapper().readTree(DOCS.resolve("wakeline.schema.json").toFile());
        Map.of(
                        "", DefinitionReader.FILE_KEYS,
                        "/definitions/connection", DefinitionReader.CONNECTION_KEYS,
                        "/definitions/source", DefinitionReader.SOURCE_KEYS,
                        "/definitions/group", DefinitionReader.GROUP_KEYS,
                        "/definitions/defaults", DefinitionReader.DEFAULT_KEYS,
                        "/definitions/subscription", DefinitionReader.ENTRY_KEYS)
                .forEach((path, keys) -> assertThat(
                                schema.at(path + "/properties").fieldNames())
                        .toIterable()
                        .containsExactlyInAnyOrderElementsOf(keys));
    }

    @Test
    void everyExampleInTheDocsLoadsAndMeetsTheSchema() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Files.readString(DOCS.resolve("wakeline.schema.json")));
        List<String> examples = new ArrayList<>();
        for (Path page : List.of(DOCS.resolve("definition-file.md"), DOCS.resolveSibling("README.md"))) {
            EXAMPLE.matcher(Files.readString(page)).results().forEach(found -> examples.add(found.group(1)));
        }

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            assertThat(read(example).groups()).isNotEmpty();
            assertThat(schema.validate(example, InputFormat.YAML)).isEmpty();
            assertThat(schema.validate(example.replace("- table:", "- tabel:"), InputFormat.YAML))
                    .isNotEmpty();
        });
    }

    @Test
    void aFileIsReadAsEditorsSaveIt(@TempDir Path folder) throws IOException {
        String text = "connections:\n  größe: postgresql://h/d\n";
        Definitions expected = read(text);
        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Path file = Files.writeString(folder.resolve("f.yaml"), "\uFEFF" + text.replace("\n", "\r\n"), charset);
            assertThat(read(TextFile.read(file))).isEqualTo(expected);
        }
    }

    private static Definitions read(String text) {
        return DefinitionReader.read("f.yaml", Path.of("/etc/f.yaml"), text, Path.of("/data"))
                .definitions();
    }
}
