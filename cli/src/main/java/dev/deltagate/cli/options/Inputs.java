package dev.deltagate.cli.options;

import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Stream;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.ProgressDisplay;
import dev.deltagate.cli.io.SteadyFile;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.formats.Export;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Turns FILE arguments (a path, {@code -} or {@code s3://…}) into the parts of a run. */
public final class Inputs {
    public static final String HELP =
            "A path, - for standard input, or s3://bucket/key. Several are the parts of one run.";

    public static final String STANDARD_INPUT = "-";

    private Inputs() {}

    /** A missing file fails here, before anything is created or read. */
    public static List<Export> open(List<String> arguments, CommandContext context, ProgressDisplay progress) {
        if (Collections.frequency(arguments, STANDARD_INPUT) > 1) {
            throw DeltagateException.input("standard input can be read only once; give - once");
        }
        var parts = new ArrayList<Export>();
        for (String argument : arguments) {
            if (argument.equals(STANDARD_INPUT)) {
                progress.expect(-1);
                parts.add(new Export("stdin", "", () -> progress.watch(SteadyFile.standardInput(context.terminal()))));
            } else {
                parts.add(
                        S3Uri.isS3(argument)
                                ? object(S3Uri.parse(argument), context, progress)
                                : file(Path.of(argument), progress));
            }
        }
        return parts;
    }

    public static void protect(List<String> arguments, FileRoles roles) {
        for (String argument : arguments) {
            if (argument.equals(STANDARD_INPUT)) {
                roles.readsStandardInput();
            } else if (!S3Uri.isS3(argument)) {
                roles.reads("the input", Path.of(argument));
            }
        }
    }

    private static Export file(Path file, ProgressDisplay progress) {
        progress.expect(Export.check(file));
        return new Export(
                file.toString(), String.valueOf(file.getFileName()), () -> progress.watch(SteadyFile.open(file)));
    }

    private static Export object(S3Uri uri, CommandContext context, ProgressDisplay progress) {
        return new Export(uri.toString(), uri.key().substring(uri.key().lastIndexOf('/') + 1), () -> {
            S3Stream stream = new S3Objects(context.aws()).open(uri);
            progress.expect(stream.info().size());
            return progress.watch(stream);
        });
    }
}
