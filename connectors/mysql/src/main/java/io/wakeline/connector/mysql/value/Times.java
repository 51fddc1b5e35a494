package io.wakeline.connector.mysql.value;

import io.wakeline.spi.row.Bytes;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The log's packed dates and times, as text. */
final class Times {
    private static final int MICRO_DIGITS = 6;

    private Times() {}

    static void date(byte[] data, int offset, int length, Bytes out) {
        long packed = Text.littleEndian(data, offset, length);
        day(packed >> 9, packed >> 5 & 15, packed & 31, out);
    }

    static void dateTime(byte[] data, int offset, int length, Bytes out) {
        long packed = Text.bigEndian(data, offset, 5) - (1L << 39);
        day(packed >> 17, out);
        clock(packed & 0x1ffff, out.putByte(' '));
        fraction(Text.bigEndian(data, offset + 5, length - 5), length - 5, out);
    }

    static void timestamp(byte[] data, int offset, int length, Bytes out) {
        long seconds = Text.bigEndian(data, offset, 4);
        long part = Text.bigEndian(data, offset + 4, length - 4);
        if (seconds == 0 && part == 0) {
            Text.put("0000-00-00 00:00:00", out);
        } else {
            LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
            day(time.getYear(), time.getMonthValue(), time.getDayOfMonth(), out);
            clock(time.getHour() << 12 | time.getMinute() << 6 | time.getSecond(), out.putByte(' '));
            fraction(part, length - 4, out);
        }
        Text.put("+00", out);
    }

    /** Clock and fraction are one signed number. */
    static void time(byte[] data, int offset, int length, Bytes out) {
        long signed = Text.bigEndian(data, offset, length) - (1L << (8 * length - 1));
        int fractionBits = 8 * (length - 3);
        long size = Math.abs(signed);
        clock(size >> fractionBits, signed < 0 ? out.putByte('-') : out);
        fraction(size & (1L << fractionBits) - 1, length - 3, out);
    }

    /** Inside JSON: a signed 64-bit number, whose time is always shown with six places. */
    static void inJson(long packed, boolean day, boolean clock, Bytes out) {
        long size = Math.abs(packed);
        if (day) {
            day(size >> 41, out);
        }
        if (clock) {
            Text.put(day ? " " : packed < 0 ? "-" : "", out);
            clock(day ? size >> 24 & 0x1ffff : size >> 24, out);
            Text.digits(size & 0xffffff, MICRO_DIGITS, out.putByte('.'));
        }
    }

    private static void day(long packed, Bytes out) {
        day((packed >> 5) / 13, (packed >> 5) % 13, packed & 31, out);
    }

    private static void day(long year, long month, long day, Bytes out) {
        Text.digits(year, 4, out);
        Text.digits(month, 2, out.putByte('-'));
        Text.digits(day, 2, out.putByte('-'));
    }

    private static void clock(long packed, Bytes out) {
        Text.digits(packed >> 12, 2, out);
        Text.digits(packed >> 6 & 63, 2, out.putByte(':'));
        Text.digits(packed & 63, 2, out.putByte(':'));
    }

    /** Each byte holds two digits. */
    private static void fraction(long value, int bytes, Bytes out) {
        if (value != 0) {
            Text.digits(value, 2 * bytes, out.putByte('.'));
            trimZeros(out);
        }
    }

    /** For text that ends in a fraction. */
    static void trimZeros(Bytes out) {
        int size = out.size();
        while (out.data()[size - 1] == '0') {
            size--;
        }
        out.truncate(out.data()[size - 1] == '.' ? size - 1 : size);
    }
}
