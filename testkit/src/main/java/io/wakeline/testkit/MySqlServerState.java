package io.wakeline.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a test may change about a whole server, noted so that the next test finds the server as new. */
record MySqlServerState(MySqlServer server, List<String> settings, List<String> users, List<String> databases) {
    /** These move by themselves as the binlog grows. */
    private static final Pattern PROGRESS =
            Pattern.compile("gtid_(executed|purged|owned|.*_pos|binlog_state)\\|.*", Pattern.DOTALL);

    static MySqlServerState of(MySqlServer server) {
        MySqlDatabase root = server.maintenanceDatabase();
        return new MySqlServerState(
                server,
                root.query("SHOW GLOBAL VARIABLES").stream()
                        .filter(setting -> !PROGRESS.matcher(setting.toLowerCase(Locale.ROOT))
                                .matches())
                        .toList(),
                root.query("SELECT concat(quote(user), '@', quote(host)) FROM mysql.user"),
                root.query("SHOW DATABASES"));
    }

    /** Returns false if the server cannot be brought back, and so must not be lent again. */
    boolean restore() {
        MySqlDatabase root = server.maintenanceDatabase();
        server.endSessions(database -> true);
        if (!root.query("XA RECOVER").isEmpty()) {
            return false;
        }
        MySqlServerState now = of(server);
        if (!without(settings, now.settings).stream().allMatch(this::setBack)) {
            server.stop();
            server.start();
        }
        without(now.users, users).forEach(user -> root.execute("DROP USER " + user));
        without(now.databases, databases).forEach(server::dropDatabase);
        return without(settings, of(server).settings).isEmpty();
    }

    /** Fails for the few settings that change only in steps, or whose value is not shown as it is set. */
    private boolean setBack(String setting) {
        String[] nameAndValue = setting.split("\\|", 2);
        String value = nameAndValue[1].matches("[0-9.]+") ? nameAndValue[1] : "'" + nameAndValue[1] + "'";
        try {
            server.maintenanceDatabase().execute("SET GLOBAL " + nameAndValue[0] + " = " + value);
            return true;
        } catch (SqlFailure needsRestart) {
            return false;
        }
    }

    private static List<String> without(List<String> all, List<String> some) {
        List<String> rest = new ArrayList<>(all);
        rest.removeAll(some);
        return rest;
    }
}
