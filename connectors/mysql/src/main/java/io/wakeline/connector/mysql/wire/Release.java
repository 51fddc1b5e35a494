package io.wakeline.connector.mysql.wire;

import io.wakeline.spi.table.Dialect;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which server this is. {@code number} is 101106 for 10.11.6. */
public record Release(boolean mariaDb, int number) {
    private static final Pattern NUMBER = Pattern.compile("(?:5\\.5\\.5-)?(\\d+)\\.(\\d+)\\.(\\d+)");

    /** Reads the text of {@code VERSION()}. */
    public static Release of(String version) {
        Matcher found = NUMBER.matcher(version);
        int number = 0;
        if (found.lookingAt()) {
            for (int part = 1; part <= 3; part++) {
                number = number * 100 + Math.min(99, Integer.parseInt(found.group(part)));
            }
        }
        return new Release(version.contains("MariaDB"), number);
    }

    public boolean isMySqlFrom(int least) {
        return !mariaDb && number >= least;
    }

    public Dialect dialect() {
        return new Dialect(mariaDb ? "mariadb" : "mysql", number / 10_000);
    }

    @Override
    public String toString() {
        return (mariaDb ? "MariaDB " : "MySQL ") + number / 10_000 + "." + number / 100 % 100;
    }
}
