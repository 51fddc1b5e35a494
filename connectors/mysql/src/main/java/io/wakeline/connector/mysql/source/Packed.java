package io.wakeline.connector.mysql.source;

import static java.util.stream.Collectors.joining;

import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.List;

/** Lists of texts as one text, each with its length in front, so that they can be nested and hold anything. */
final class Packed {
    private Packed() {}

    static String join(List<String> texts) {
        return texts.stream().map(text -> text.length() + ":" + text).collect(joining());
    }

    static String join(String... texts) {
        return join(List.of(texts));
    }

    static List<String> split(String packed) {
        List<String> texts = new ArrayList<>();
        for (int at = 0; at < packed.length(); ) {
            int start = packed.indexOf(':', at) + 1;
            at = start + Integer.parseInt(packed.substring(at, start - 1));
            texts.add(packed.substring(start, at));
        }
        return texts;
    }

    static String name(TableName table) {
        return join(table.schema(), table.name());
    }

    static TableName name(String packed) {
        List<String> parts = split(packed);
        return new TableName(parts.get(0), parts.get(1));
    }
}
