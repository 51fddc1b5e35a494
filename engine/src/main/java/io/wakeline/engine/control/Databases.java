package io.wakeline.engine.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.engine.definition.Definitions;
import io.wakeline.engine.definition.Endpoints;
import io.wakeline.spi.Endpoint;
import io.wakeline.spi.Failure;
import io.wakeline.spi.connector.Connector;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.source.Source;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.zip.CRC32;

/** Finds the connector for each connection. */
public final class Databases {
    private final Endpoints endpoints;
    private final Definitions definitions;
    private final Map<String, String> typedPasswords;
    private final String folderId;

    public Databases(
            Endpoints endpoints, Definitions definitions, Map<String, String> typedPasswords, String folderId) {
        this.endpoints = endpoints;
        this.definitions = definitions;
        this.typedPasswords = typedPasswords;
        this.folderId = folderId;
    }

    public String folderId() {
        return folderId;
    }

    public Endpoint endpoint(String connection) {
        return endpoints.resolve(connection, definitions.connection(connection), typedPasswords.get(connection));
    }

    public Source source(String connection) {
        Endpoint endpoint = endpoint(connection);
        return connector(endpoint).source(endpoint, captureName(connection));
    }

    public Destination destination(String connection) {
        Endpoint endpoint = endpoint(connection);
        return connector(endpoint).destination(endpoint);
    }

    /** Different for each data folder and connection, and short enough for any database's names. */
    private String captureName(String connection) {
        CRC32 checksum = new CRC32();
        checksum.update(connection.getBytes(UTF_8));
        return "wakeline_" + folderId + "_" + HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    private static Connector connector(Endpoint endpoint) {
        List<String> known = new ArrayList<>();
        for (Connector connector : ServiceLoader.load(Connector.class)) {
            if (connector.schemes().contains(endpoint.scheme())) {
                return connector;
            }
            known.add(connector.schemes().get(0) + "://");
        }
        throw Failure.refused("connection " + endpoint.name() + ": Wakeline has no connector for " + endpoint.scheme()
                + "://. The URL must begin with " + String.join(" or ", known) + ".");
    }
}
