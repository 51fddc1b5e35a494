package io.wakeline.connector.mysql.wire;

import io.wakeline.connector.jdbc.Sockets;
import io.wakeline.spi.Endpoint;
import io.wakeline.spi.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Turns a URL's options into the driver's, and refuses those that it would ignore or that Wakeline depends on. */
final class Options {
    /** The names of MySQL's own clients, in lower case. */
    private static final Map<String, String> ALIASES = Map.of("ssl-mode", "sslMode", "ssl-ca", "serverSslCert");

    private static final Map<String, String> TLS_MODES = Map.of(
            "disabled",
            "disable",
            "required",
            "trust",
            "require",
            "trust",
            "verify_ca",
            "verify-ca",
            "verify_identity",
            "verify-full");

    /** These decide only how a connection is made. Most of the driver's others change what a statement does. */
    private static final List<String> ALLOWED = List.of(
            "sslMode",
            "serverSslCert",
            "trustStore",
            "trustStorePassword",
            "trustStoreType",
            "keyStore",
            "keyStorePassword",
            "keyPassword",
            "keyStoreType",
            "enabledSslProtocolSuites",
            "enabledSslCipherSuites",
            "serverRsaPublicKeyFile",
            "allowPublicKeyRetrieval",
            "restrictedAuth",
            "servicePrincipalName",
            "connectTimeout",
            "connectionAttributes",
            "useCompression");

    private Options() {}

    static Properties of(Endpoint endpoint) {
        Properties properties = new Properties();
        endpoint.options().forEach((given, value) -> {
            String wanted = ALIASES.getOrDefault(given.toLowerCase(Locale.ROOT), given);
            String name = ALLOWED.stream()
                    .filter(wanted::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> Failure.refused(endpoint.name() + ": Wakeline does not take the option " + given
                            + " for MySQL or MariaDB. Remove it, or use one of " + String.join(", ", ALLOWED) + "."));
            properties.setProperty(name, name.equals("sslMode") ? tlsMode(endpoint, value) : value);
        });
        if (endpoint.user() != null) {
            properties.setProperty("user", endpoint.user());
        }
        if (endpoint.password() != null) {
            properties.setProperty("password", endpoint.password());
        }
        // Without TLS, MySQL's usual login cannot go on until the client has the server's key.
        properties.putIfAbsent(
                "allowPublicKeyRetrieval", String.valueOf(!properties.containsKey("serverRsaPublicKeyFile")));
        properties.putIfAbsent("connectTimeout", "20000");
        properties.setProperty("socketFactory", Sockets.class.getName());
        properties.setProperty("allowLocalInfile", "false");
        properties.setProperty("permitRedirect", "false");
        properties.setProperty("tinyInt1isBit", "false");
        return properties;
    }

    private static String tlsMode(Endpoint endpoint, String value) {
        String lower = value.toLowerCase(Locale.ROOT);
        String mode = TLS_MODES.getOrDefault(lower, lower);
        if (!TLS_MODES.containsValue(mode)) {
            throw Failure.refused(endpoint.name() + ": sslMode is disable, trust, verify-ca or verify-full.");
        }
        return mode;
    }
}
