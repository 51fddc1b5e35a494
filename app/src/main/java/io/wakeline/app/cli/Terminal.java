package io.wakeline.app.cli;

import io.wakeline.engine.support.Json;
import java.io.PrintStream;
import java.util.regex.Pattern;

/** Results go to standard output; progress and logs go to standard error. Thread-safe. */
public final class Terminal {
    private static final String ERASE_LINE = "\r\u001b[K";
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private final PrintStream out;
    private final PrintStream err;
    private final boolean interactive;
    private boolean barShown;

    /** {@code interactive} says whether standard output and error are a terminal. */
    public Terminal(PrintStream out, PrintStream err, boolean interactive) {
        this.out = out;
        this.err = err;
        this.interactive = interactive;
    }

    boolean isInteractive() {
        return interactive;
    }

    synchronized void result(String text) {
        out.println(harmless(text));
    }

    synchronized void json(Object value) {
        out.println(Json.write(value));
    }

    /** For text that is a file, and must arrive exactly. */
    synchronized void file(String text) {
        out.print(text);
        out.flush();
    }

    synchronized void clearScreen() {
        out.print(interactive ? "\u001b[H\u001b[2J" : "");
    }

    synchronized void log(String text) {
        endBar();
        err.println(harmless(text));
    }

    /** On a terminal each bar replaces the last; elsewhere it is a line of the log. */
    synchronized void bar(String text) {
        if (interactive) {
            err.print(ERASE_LINE + text);
            err.flush();
            barShown = true;
        } else {
            err.println(text);
        }
    }

    synchronized void endBar() {
        if (barShown) {
            err.print(ERASE_LINE);
            barShown = false;
        }
    }

    /** Names and values come from databases, and must not steer the terminal. */
    private static String harmless(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }
}
