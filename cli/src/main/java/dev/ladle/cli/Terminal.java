package dev.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ladle.core.LadleException;
import dev.ladle.core.Redaction;
import dev.ladle.core.run.LogLevel;
import dev.ladle.worker.run.RunObserver;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/** Results go to standard output; progress, logs and errors go to standard error. */
public final class Terminal implements RunObserver {
    private final PrintWriter out;
    private final PrintWriter err;
    private volatile boolean verbose;

    Terminal(Writer out, Writer err) {
        this.out = new PrintWriter(out);
        this.err = new PrintWriter(err, true);
    }

    static Terminal ofProcess() {
        return new Terminal(writer(FileDescriptor.out), writer(FileDescriptor.err));
    }

    private static Writer writer(FileDescriptor stream) {
        return new OutputStreamWriter(new FileOutputStream(stream), UTF_8);
    }

    void setVerbose(boolean verbose) {
        this.verbose = verbose;
    }

    public void print(String line) {
        out.println(line);
    }

    /** Fails if the results could not all be written, as on a full disk. */
    public void flush() {
        if (out.checkError()) {
            throw LadleException.failed("Cannot write to standard output.", "");
        }
    }

    @Override
    public void log(LogLevel level, String message) {
        if (level != LogLevel.DEBUG || verbose) {
            err.println((level == LogLevel.WARN ? "Warning: " : "") + Redaction.apply(message));
        }
    }

    void fail(LadleException failure) {
        out.flush();
        err.println(failure.getMessage());
        if (verbose) {
            err.println(failure.redactedStackTrace());
        }
    }
}
