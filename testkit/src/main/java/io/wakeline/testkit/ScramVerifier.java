package io.wakeline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A password as PostgreSQL stores it, hashed in one round. The usual 4,096 would be repeated at every connection. */
final class ScramVerifier {
    private static final String SALT = "wakeline-testkit";
    private static final String FIRST_BLOCK = "\0\0\0\1";

    private ScramVerifier() {}

    static String of(String password) {
        try {
            byte[] salted = hmac(password.getBytes(UTF_8), SALT + FIRST_BLOCK);
            byte[] storedKey = MessageDigest.getInstance("SHA-256").digest(hmac(salted, "Client Key"));
            return "SCRAM-SHA-256$1:%s$%s:%s"
                    .formatted(base64(SALT.getBytes(UTF_8)), base64(storedKey), base64(hmac(salted, "Server Key")));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
        return mac.doFinal(text.getBytes(UTF_8));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
