package io.wakeline.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One problem found before any work starts.
 *
 * @param sql statements that mend it, for an administrator to run
 * @param restart whether the server must then be restarted
 * @param lossy whether it warns of columns that cannot hold every value of their source
 */
public record Finding(
        Severity severity,
        String subject,
        String problem,
        @Nullable String seen,
        @Nullable String needed,
        String remedy,
        List<String> sql,
        boolean restart,
        boolean lossy) {

    public enum Severity {
        ERROR,
        WARNING
    }

    public static Finding error(String subject, String problem, String remedy) {
        return new Finding(Severity.ERROR, subject, problem, null, null, remedy, List.of(), false, false);
    }

    public static Finding warning(String subject, String problem, String remedy) {
        return new Finding(Severity.WARNING, subject, problem, null, null, remedy, List.of(), false, false);
    }

    public static Finding loss(String subject, String problem, String remedy) {
        return new Finding(Severity.WARNING, subject, problem, null, null, remedy, List.of(), false, true);
    }

    /** A wrong setting or a missing privilege. */
    public static Finding mend(
            String subject, String problem, String seen, String needed, List<String> sql, boolean restart) {
        String remedy = restart ? "As an administrator, run this and restart the server:" : "As an administrator, run:";
        return new Finding(Severity.ERROR, subject, problem, seen, needed, remedy, sql, restart, false);
    }

    public boolean blocks() {
        return severity == Severity.ERROR;
    }

    /** The finding as a person reads it. */
    public String text() {
        StringBuilder text = new StringBuilder(subject.isEmpty() ? problem : subject + ": " + problem);
        if (seen != null) {
            text.append("\n  seen:   ").append(seen).append("\n  needed: ").append(needed);
        }
        if (!remedy.isEmpty()) {
            text.append("\n  ").append(remedy);
        }
        sql.forEach(statement -> text.append("\n    ").append(statement).append(';'));
        return text.toString();
    }
}
