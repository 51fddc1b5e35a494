package io.wakeline.connector.sqlite.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.connector.jdbc.file.TableShape;
import io.wakeline.spi.Failure;
import io.wakeline.spi.row.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a value's text into what SQLite should store. Numbers are parsed here, since SQLite's own reading of a decimal
 * can miss the nearest float. A value that is not of its column's kind, which only SQLite sends, stays as it is.
 */
final class Binding {
    private static final Pattern NUMBER = Pattern.compile("-?(?:\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d{1,3})?|Infinity)");
    private static final Pattern HEX = Pattern.compile("\\\\x\\p{XDigit}*");
    private static final char UNREADABLE = '\uFFFD';

    private Binding() {}

    static @Nullable Object of(Values values, int column, TableShape.Field field) {
        String text = values.text(column);
        if (text == null) {
            return null;
        }
        if (text.indexOf(UNREADABLE) >= 0) {
            int start = values.offset(column);
            byte[] bytes = Arrays.copyOfRange(values.data(), start, start + values.length(column));
            return Arrays.equals(bytes, text.getBytes(UTF_8)) ? text : bytes;
        }
        return switch (field.type().type().kind()) {
            case BOOLEAN -> text.equals("t") ? 1L : text.equals("f") ? 0L : number(text);
            case INTEGER -> number(text);
            case DECIMAL -> decimal(text, field);
            case FLOAT -> NUMBER.matcher(text).matches() ? Double.valueOf(text) : text;
            case BINARY ->
                text.length() % 2 == 0 && HEX.matcher(text).matches()
                        ? HexFormat.of().parseHex(text, 2, text.length())
                        : text;
            case TEXT, PADDED_TEXT, DATE, TIME, DURATION, TIMESTAMP, INSTANT, UUID, JSON, OTHER -> text;
        };
    }

    private static Object number(String text) {
        if (isInteger(text)) {
            return Long.valueOf(text);
        }
        return NUMBER.matcher(text).matches() ? Double.valueOf(text) : text;
    }

    private static Object decimal(String text, TableShape.Field field) {
        Object number = number(text);
        if (!(number instanceof Double nearest) || text.endsWith("Infinity")) {
            return number;
        }
        BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
        if (exact.scale() <= 0 && exact.toBigInteger().bitLength() < Long.SIZE) {
            return exact.longValue();
        }
        if (nearest.isInfinite()
                || new BigDecimal(nearest)
                                .round(new MathContext(exact.precision()))
                                .compareTo(exact)
                        != 0) {
            throw new Failure(
                    Failure.Kind.DATA,
                    "SQLite would round " + text + " in the column " + field.name() + ". A TEXT column would hold it.");
        }
        return nearest;
    }

    private static boolean isInteger(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        for (int i = first; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return text.length() > first && (text.length() < 19 || new BigInteger(text).bitLength() < Long.SIZE);
    }
}
