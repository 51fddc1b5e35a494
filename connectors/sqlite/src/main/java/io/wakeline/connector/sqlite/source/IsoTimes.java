package io.wakeline.connector.sqlite.source;

import io.wakeline.spi.table.LogicalType.Kind;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the ISO 8601 spellings of a date or time one form. Any other text is returned as it is. */
final class IsoTimes {
    private static final String CLOCK = "\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T](" + CLOCK + ") ?(Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");

    private IsoTimes() {}

    static String time(String text) {
        try {
            return TIME.matcher(text).matches() ? clock(LocalTime.parse(text)) : text;
        } catch (DateTimeException noSuchTime) {
            return text;
        }
    }

    /** As in SQLite's own functions, a time without a zone is in UTC. */
    static String moment(String text, Kind kind) {
        Matcher parts = MOMENT.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        try {
            LocalTime time = parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2));
            int offset =
                    parts.group(3) == null ? 0 : ZoneOffset.of(parts.group(3)).getTotalSeconds();
            LocalDateTime utc = LocalDate.parse(parts.group(1)).atTime(time).minusSeconds(offset);
            if (utc.getYear() < 1 || utc.getYear() > 9999 || (offset != 0 && kind != Kind.INSTANT)) {
                return text;
            }
            if (kind == Kind.DATE) {
                return time.equals(LocalTime.MIDNIGHT) ? parts.group(1) : text;
            }
            return utc.toLocalDate() + " " + clock(utc.toLocalTime()) + (kind == Kind.INSTANT ? "+00" : "");
        } catch (DateTimeException noSuchMoment) {
            return text;
        }
    }

    private static String clock(LocalTime time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
}
