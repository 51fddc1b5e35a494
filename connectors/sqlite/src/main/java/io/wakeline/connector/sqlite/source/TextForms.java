package io.wakeline.connector.sqlite.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.LogicalType.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes stored values as text: in the form of the column's kind where they plainly are of it, else as they are. */
final class TextForms {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Every decimal of this many digits survives being stored as a double. */
    private static final MathContext SURE_DIGITS = new MathContext(15);

    private static final char REPLACEMENT = 0xFFFD;

    private final List<LogicalType> types;

    TextForms(List<LogicalType> types) {
        this.types = types;
    }

    /** The row whose first value is in that column of the result. It is good until the buffer is used again. */
    Row read(ResultSet result, int first, Bytes buffer) throws SQLException {
        buffer.truncate(0).putShort(types.size());
        for (int i = 0; i < types.size(); i++) {
            Object value = result.getObject(first + i);
            if (value instanceof String text && text.indexOf(REPLACEMENT) >= 0) {
                // The driver hides bytes that are not UTF-8.
                value = result.getBytes(first + i);
            }
            LogicalType type = types.get(i);
            if (value == null) {
                buffer.putInt(Row.NULL);
            } else if (type.kind() == Kind.BINARY) {
                byte[] bytes =
                        value instanceof byte[] blob ? blob : value.toString().getBytes(UTF_8);
                buffer.putText("\\x" + HexFormat.of().formatHex(bytes));
            } else if (value instanceof byte[] bytes) {
                buffer.putValue(bytes, 0, bytes.length);
            } else {
                buffer.putText(text(type, value));
            }
        }
        return buffer.toRow();
    }

    private static String text(LogicalType type, Object value) {
        String text = value.toString();
        return switch (type.kind()) {
            case BOOLEAN -> bool(text);
            case DECIMAL -> value instanceof Number number ? decimal(number, type.scale()) : text;
            case DATE, TIMESTAMP, INSTANT -> IsoTimes.moment(text, type.kind());
            case TIME, DURATION -> IsoTimes.time(text);
            case UUID -> UUID.matcher(text).matches() ? text.toLowerCase(Locale.ROOT) : text;
            case INTEGER, FLOAT, TEXT, PADDED_TEXT, BINARY, JSON, OTHER -> text;
        };
    }

    private static String bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "true" -> "t";
            case "0", "false" -> "f";
            default -> text;
        };
    }

    private static String decimal(Number number, int scale) {
        BigDecimal digits = BigDecimal.valueOf(number.longValue());
        if (number instanceof Double real) {
            if (real.isInfinite()) {
                return real.toString();
            }
            BigDecimal full = BigDecimal.valueOf(real);
            BigDecimal sure = full.round(SURE_DIGITS);
            digits = (sure.doubleValue() == real ? sure : full).stripTrailingZeros();
        }
        boolean pads = scale != LogicalType.UNBOUNDED && digits.scale() < scale;
        return (pads ? digits.setScale(scale) : digits).toPlainString();
    }
}
