package io.wakeline.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/** The folder that holds PostgreSQL's programs. */
record PostgresInstallation(Path bin) {
    private static final String VARIABLE = "WAKELINE_TEST_POSTGRES_BIN";

    static PostgresInstallation find() {
        String chosen = System.getenv(VARIABLE);
        if (chosen == null || chosen.isBlank()) {
            return newestFromDebian().orElseThrow(() -> missing("/usr/lib/postgresql/*/bin"));
        }
        PostgresInstallation installation =
                new PostgresInstallation(Path.of(chosen).toAbsolutePath());
        if (!installation.hasServer()) {
            throw missing(chosen);
        }
        return installation;
    }

    Path program(String name) {
        return bin.resolve(name);
    }

    private boolean hasServer() {
        return Files.isExecutable(program("initdb")) && Files.isExecutable(program("postgres"));
    }

    private static Optional<PostgresInstallation> newestFromDebian() {
        File[] versions = new File("/usr/lib/postgresql").listFiles((folder, name) -> name.matches("\\d+"));
        return Arrays.stream(versions == null ? new File[0] : versions)
                .sorted(Comparator.comparingInt(version -> -Integer.parseInt(version.getName())))
                .map(version -> new PostgresInstallation(version.toPath().resolve("bin")))
                .filter(PostgresInstallation::hasServer)
                .findFirst();
    }

    private static IllegalStateException missing(String place) {
        return new IllegalStateException("The tests need a PostgreSQL server, 14 or later, and there is none in "
                + place + ". Install one (`apt-get install postgresql`), or set " + VARIABLE
                + " to the folder that holds initdb and postgres.");
    }
}
