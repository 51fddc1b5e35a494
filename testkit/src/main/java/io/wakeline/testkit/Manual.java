package io.wakeline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the tables of types in {@code docs}, so that tests can hold them against the program. */
public final class Manual {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    /** A type that a row names, and what the row's next cell says of it. */
    public record TypeRow(String type, String answer) {}

    private Manual() {}

    /** One entry for each type that is named in a column, counted from 0, of the first table under the heading. */
    public static List<TypeRow> types(String page, String heading, int column) {
        List<String> rows = lines(page).stream()
                .dropWhile(line -> !line.matches("#+ " + Pattern.quote(heading)))
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .skip(2)
                .toList();
        assertThat(rows).as("the table under %s in %s.md", heading, page).isNotEmpty();
        List<TypeRow> types = new ArrayList<>();
        for (String row : rows) {
            String[] cells = row.substring(1).split("\\|");
            String answer = cells[column + 1].strip().replace("`", "");
            assertThat(cells[column]).as("the types in %s", row).containsPattern(CODE);
            CODE.matcher(cells[column]).results().forEach(type -> types.add(new TypeRow(type.group(1), answer)));
        }
        return types;
    }

    /** A statement that makes the table {@code t}, with a column of each type. */
    public static String createTable(List<TypeRow> types) {
        List<String> columns = new ArrayList<>();
        types.forEach(row -> columns.add("c" + columns.size() + " " + row.type()));
        return "CREATE TABLE t (" + String.join(", ", columns) + ")";
    }

    public static List<String> answers(List<TypeRow> types) {
        return types.stream().map(TypeRow::answer).toList();
    }

    private static List<String> lines(String page) {
        try {
            return Files.readAllLines(Path.of(System.getProperty("wakeline.root"), "docs", page + ".md"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
