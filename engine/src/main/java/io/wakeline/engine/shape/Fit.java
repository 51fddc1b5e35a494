package io.wakeline.engine.shape;

import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.LogicalType.Kind;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whether a column of one type can hold the values of another. Databases round numbers and times and cut off trailing
 * spaces without a word, so a narrower column has each value tested first.
 *
 * @param holds tests a value's text; null where every value fits
 */
record Fit(@Nullable Predicate<String> holds) {
    private static final Fit ALWAYS = new Fit(null);
    private static final Pattern FRACTION = Pattern.compile(":\\d\\d\\.(\\d*[1-9])");

    /** Empty if values could change on the way without that being noticed. */
    static Optional<Fit> between(LogicalType from, LogicalType to) {
        return Optional.ofNullable(
                switch (to.kind()) {
                    case TEXT -> text(from, to);
                    case INTEGER -> from.kind() == Kind.INTEGER ? integer(from, to) : null;
                    case DECIMAL ->
                        from.kind() == Kind.INTEGER || from.kind() == Kind.DECIMAL ? decimal(from, to) : null;
                    case FLOAT, PADDED_TEXT -> from.kind() == to.kind() && from.size() <= to.size() ? ALWAYS : null;
                    case TIME, TIMESTAMP, INSTANT -> from.kind() == to.kind() ? time(from, to) : null;
                    case OTHER -> null;
                });
    }

    private static Fit text(LogicalType from, LogicalType to) {
        boolean characters = from.kind() == Kind.TEXT || from.kind() == Kind.PADDED_TEXT;
        return to.size() == LogicalType.UNBOUNDED || (characters && from.size() <= to.size())
                ? ALWAYS
                : new Fit(value -> value.codePointCount(0, value.length()) <= to.size());
    }

    private static Fit integer(LogicalType from, LogicalType to) {
        return from.size() <= to.size()
                ? ALWAYS
                : new Fit(value -> new java.math.BigInteger(value).bitLength() < to.size());
    }

    private static Fit decimal(LogicalType from, LogicalType to) {
        long digits = from.kind() == Kind.INTEGER
                ? (long) Math.ceil((from.size() - 1) * Math.log10(2))
                : (long) from.size() - from.scale();
        long room = (long) to.size() - to.scale();
        if (to.size() == LogicalType.UNBOUNDED || (from.scale() <= to.scale() && digits <= room)) {
            return ALWAYS;
        }
        return new Fit(value -> {
            if (value.equals("NaN") || value.endsWith("Infinity")) {
                return value.equals("NaN");
            }
            BigDecimal number = new BigDecimal(value).stripTrailingZeros();
            return number.signum() == 0
                    || (number.scale() <= to.scale() && number.precision() - number.scale() <= room);
        });
    }

    private static Fit time(LogicalType from, LogicalType to) {
        return from.scale() <= to.scale()
                ? ALWAYS
                : new Fit(value -> {
                    Matcher fraction = FRACTION.matcher(value);
                    return !fraction.find() || fraction.group(1).length() <= to.scale();
                });
    }
}
