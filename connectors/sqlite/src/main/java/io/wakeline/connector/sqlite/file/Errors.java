package io.wakeline.connector.sqlite.file;

import io.wakeline.spi.Failure;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlite.SQLiteErrorCode;

/** Decides, in one place, what each of SQLite's errors means for Wakeline. */
final class Errors {
    /** The driver puts SQLite's own words in brackets, after a general description of the code. */
    private static final Pattern OWN_WORDS = Pattern.compile("\\[SQLITE_\\w+][^(]*\\((.*)\\)", Pattern.DOTALL);

    private Errors() {}

    static Failure failure(String subject, SQLException e) {
        Matcher own = OWN_WORDS.matcher(String.valueOf(e.getMessage()));
        String text = subject + ": " + (own.matches() ? own.group(1) : e.getMessage()) + ".";
        return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff)) {
            case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL ->
                new Failure(Failure.Kind.TRANSIENT, text + " Another program must end its transaction first.", e);
            case SQLITE_SCHEMA -> new Failure(Failure.Kind.TRANSIENT, text, e);
            case SQLITE_FULL, SQLITE_IOERR ->
                new Failure(Failure.Kind.TRANSIENT, text + " Check that the disk works and has room.", e);
            case SQLITE_CONSTRAINT, SQLITE_MISMATCH, SQLITE_TOOBIG -> new Failure(Failure.Kind.DATA, text, e);
            case SQLITE_CANTOPEN, SQLITE_PERM, SQLITE_READONLY ->
                new Failure(Failure.Kind.LOGIN, text + " Let Wakeline's user write to the file and its folder.", e);
            case SQLITE_NOTADB ->
                new Failure(Failure.Kind.REFUSED, text + " Give the path of an unencrypted SQLite file.", e);
            case SQLITE_CORRUPT ->
                new Failure(Failure.Kind.STOPPED, text + " Run PRAGMA integrity_check on the file.", e);
            default -> new Failure(Failure.Kind.STOPPED, text, e);
        };
    }
}
