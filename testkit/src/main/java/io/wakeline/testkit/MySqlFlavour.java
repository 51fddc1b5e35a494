package io.wakeline.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The two makes of server that the MySQL connector serves, and where their programs are. */
public enum MySqlFlavour {
    MARIADB("mariadbd"),
    MYSQL("mysqld");

    private final String server;

    MySqlFlavour(String server) {
        this.server = server;
    }

    /** The scheme of this flavour's URLs. */
    public String scheme() {
        return name().toLowerCase(Locale.ROOT);
    }

    Path serverProgram() {
        String variable = "WAKELINE_TEST_" + name() + "_BIN";
        String chosen = System.getenv(variable);
        List<Path> places = chosen == null || chosen.isBlank() ? usualPlaces() : List.of(Path.of(chosen));
        return places.stream()
                .filter(this::hasServer)
                .findFirst()
                .map(folder -> folder.toAbsolutePath().resolve(server))
                .orElseThrow(() -> new IllegalStateException("The tests need " + server + ", and there is none in "
                        + places + ". Run `./dev test`, which installs it, or set " + variable + " to its folder."));
    }

    /** The command that fills an empty data folder, without the options that it shares with the server. */
    List<String> initialization() {
        Path program = serverProgram();
        if (this == MYSQL) {
            return List.of(program.toString(), "--no-defaults", "--initialize-insecure");
        }
        Path base = program.getParent().getParent();
        Path script = base.resolve("bin/mariadb-install-db");
        return List.of(
                (Files.exists(script) ? script : base.resolve("scripts/mariadb-install-db")).toString(),
                "--no-defaults",
                "--basedir=" + base,
                "--skip-test-db");
    }

    /** MariaDB also installs itself under MySQL's name. */
    private boolean hasServer(Path folder) {
        return Files.isExecutable(folder.resolve(server))
                && (this == MARIADB || !Files.exists(folder.resolve(MARIADB.server)));
    }

    private List<Path> usualPlaces() {
        String home = System.getProperty("user.home");
        String userCache = System.getenv().getOrDefault("XDG_CACHE_HOME", home + "/.cache") + "/wakeline";
        return List.of(
                Path.of("/usr/sbin"),
                Path.of("/usr/local/bin"),
                Path.of(System.getenv().getOrDefault("WAKELINE_DEV_CACHE", userCache), scheme(), "bin"),
                Path.of("/var/cache/wakeline", scheme(), "bin"));
    }
}
