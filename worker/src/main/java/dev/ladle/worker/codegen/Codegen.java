package dev.ladle.worker.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.core.spec.FormatSpec;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.RecordClass;
import dev.ladle.worker.format.Layouts;
import dev.ladle.worker.format.avro.AvroSchemas;
import dev.ladle.worker.run.RunContext;
import dev.ladle.worker.target.JsonFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/** Writes a record class's source and jar. The compiler is a library, so no JDK is needed. */
public final class Codegen {
    /** The jar's description of its records, for Ladle itself. */
    private static final String LAYOUT_ENTRY = "META-INF/ladle/layout.json";

    private final ImportSpec spec;
    private final RecordClass options;
    private final List<Column> columns;
    private final RunContext context;

    public Codegen(ImportSpec spec, List<Column> columns, RunContext context) {
        this.spec = spec;
        this.options = spec.recordClass();
        this.columns = columns;
        this.context = context;
    }

    /** The codegen tool's work. Without directories, it goes to the current one. */
    public void writeAll() {
        String sources = options.sourceDirectory().orElse(".");
        writeSource(sources);
        writeJar(options.jarDirectory().orElse(sources));
    }

    /** An import writes only what was asked for, and the schema that Sqoop's users expect to find after one to Avro. */
    public void writeBesideImport(Layout files) {
        options.sourceDirectory().ifPresent(this::writeSource);
        options.jarDirectory().ifPresent(this::writeJar);
        boolean expected = spec.format().types() == FormatSpec.Types.SQOOP
                && Files.isWritable(context.environment().directory());
        if (files.format() == FileFormat.AVRO
                && (expected || options.sourceDirectory().isPresent())) {
            write(
                    options.sourceDirectory().orElse("."),
                    AvroSchemas.fileName(files),
                    AvroSchemas.json(files).getBytes(UTF_8));
        }
    }

    /** Sqoop would write with the delimiters that are compiled into the jar, whatever the flags say. */
    public void checkJarFile() {
        options.jarFile().map(context.environment()::resolve).ifPresent(jar -> {
            if (!layoutIn(jar).text().equals(spec.text().layout())) {
                throw LadleException.invalid(
                        jar + " was generated with other delimiters than this import's.",
                        "Give the import the same delimiter flags, or drop --jar-file.");
            }
        });
    }

    public static Layout layoutIn(Path jar) {
        try (JarFile file = new JarFile(jar.toFile())) {
            JarEntry entry = file.getJarEntry(LAYOUT_ENTRY);
            if (entry == null) {
                throw LadleException.invalid(
                        jar + " was not made by Ladle's codegen, and Ladle runs no class of another's.",
                        "Run codegen again with Ladle, or drop --jar-file and give the delimiter flags that the class was generated with.");
            }
            return JsonFiles.read(file.getInputStream(entry), jar.toString(), Layout.class);
        } catch (IOException e) {
            throw LadleException.cannot("read " + jar, e);
        }
    }

    private Layout layout() {
        return Layouts.ofRecordClass(spec, columns);
    }

    private void writeSource(String directory) {
        write(
                directory,
                layout().className().replace('.', '/') + ".java",
                RecordSource.of(layout()).getBytes(UTF_8));
    }

    private void writeJar(String directory) {
        Layout layout = layout();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> compiled :
                    compile(RecordSource.of(layout)).entrySet()) {
                String name = compiled.getKey().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(name));
                jar.write(compiled.getValue());
                write(directory, name, compiled.getValue());
            }
            jar.putNextEntry(new JarEntry(LAYOUT_ENTRY));
            jar.write(JsonFiles.bytes(layout));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(directory, options.className().orElse(layout.table().replace("/", "%2F")) + ".jar", bytes.toByteArray());
    }

    private static Map<String, byte[]> compile(String source) {
        SimpleCompiler compiler = new SimpleCompiler();
        compiler.setParentClassLoader(Codegen.class.getClassLoader());
        try {
            compiler.cook(source);
        } catch (CompileException e) {
            throw LadleException.failed(
                    "The record class does not compile: " + e.getMessage(), "Give it another --class-name.", e);
        }
        return compiler.getBytecodes();
    }

    private void write(String directory, String name, byte[] content) {
        Path file = context.environment().resolve(directory).resolve(name);
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(file, content);
        } catch (IOException e) {
            throw LadleException.cannot("write " + file, e);
        }
        context.info("Wrote " + file + ".");
    }
}
