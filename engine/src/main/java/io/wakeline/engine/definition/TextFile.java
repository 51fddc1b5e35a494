package io.wakeline.engine.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.spi.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a file as editors save it: UTF-8, or UTF-16 with a byte order mark. */
public final class TextFile {
    private static final long LARGEST = 16 << 20;

    private TextFile() {}

    public static String read(Path file) {
        try {
            if (Files.isDirectory(file) || Files.size(file) > LARGEST) {
                throw Failure.refused(file + " is a folder, or is larger than 16MB. Check the path.");
            }
            byte[] bytes = Files.readAllBytes(file);
            boolean wide = bytes.length >= 2 && (bytes[0] & 0xfe) == 0xfe && (bytes[0] ^ bytes[1]) == 1;
            String text = (wide ? StandardCharsets.UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (NoSuchFileException e) {
            throw new Failure(Failure.Kind.REFUSED, "There is no file " + file + ". Check the path.", e);
        } catch (CharacterCodingException e) {
            throw new Failure(Failure.Kind.REFUSED, file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new Failure(Failure.Kind.REFUSED, file + " cannot be read. Check its permissions.", e);
        }
    }
}
