package dev.deltagate.cli.io;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads text that people write: UTF-8, or what a byte-order mark says. */
public final class TextFiles {
    private TextFiles() {}

    public static String read(String what, Path file) {
        if (Files.isDirectory(file)) {
            throw DeltagateException.setup(what + " is a folder");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(what, in);
        } catch (IOException e) {
            throw FileErrors.of("cannot read " + what, e);
        }
    }

    public static String read(String what, InputStream in) {
        try {
            var text = new StringWriter();
            new YamlUnicodeReader(in).transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw DeltagateException.setup(what + " is not UTF-8; save it in that encoding");
        } catch (IOException e) {
            throw FileErrors.of("cannot read " + what, e);
        }
    }
}
