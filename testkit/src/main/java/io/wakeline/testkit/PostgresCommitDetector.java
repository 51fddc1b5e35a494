package io.wakeline.testkit;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the client's half of PostgreSQL's protocol, without TLS. Searching for the word would not do: after a few
 * uses, pgjdbc commits by binding a named statement whose text it sent long before.
 */
final class PostgresCommitDetector implements CommitDetector {
    private static final Pattern COMMIT = Pattern.compile("(?i)(^|;)\\s*COMMIT\\b");
    private static final int PROTOCOL_MAJOR_VERSION = 3;
    private static final byte UNTYPED = 0;

    private final Set<String> commitStatements = new HashSet<>();
    private final ByteBuffer header = ByteBuffer.allocate(1 + Integer.BYTES).put(UNTYPED);
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private int missing;
    private boolean started;
    private boolean commitBound;

    @Override
    public boolean completesCommit(byte[] bytes, int length) {
        boolean commit = false;
        int offset = 0;
        while (offset < length) {
            if (header.hasRemaining()) {
                header.put(bytes[offset++]);
                if (header.hasRemaining()) {
                    continue;
                }
                missing = header.getInt(1) - Integer.BYTES;
            }
            int taken = Math.min(missing, length - offset);
            body.write(bytes, offset, taken);
            offset += taken;
            missing -= taken;
            if (missing == 0) {
                commit |= read(header.get(0), body.toByteArray());
                body.reset();
                header.clear();
                if (!started) {
                    header.put(UNTYPED);
                }
            }
        }
        return commit;
    }

    private boolean read(byte type, byte[] message) {
        switch (type) {
            // Requests for encryption come before the start-up message and, like it, have no type byte.
            case UNTYPED -> started = ByteBuffer.wrap(message).getShort() == PROTOCOL_MAJOR_VERSION;
            case 'P' -> {
                String[] nameAndText = strings(message);
                if (COMMIT.matcher(nameAndText[1]).find()) {
                    commitStatements.add(nameAndText[0]);
                } else {
                    commitStatements.remove(nameAndText[0]);
                }
            }
            case 'B' -> commitBound |= commitStatements.contains(strings(message)[1]);
            case 'Q' -> {
                return COMMIT.matcher(strings(message)[0]).find();
            }
            case 'S' -> {
                boolean commit = commitBound;
                commitBound = false;
                return commit;
            }
            default -> {}
        }
        return false;
    }

    private static String[] strings(byte[] message) {
        return new String(message, StandardCharsets.ISO_8859_1).split("\0", 3);
    }
}
