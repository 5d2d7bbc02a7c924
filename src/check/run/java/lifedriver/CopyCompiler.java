package lifedriver;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles copies of the student's file, one after another. Most of a run of javac is its start, which this pays once.
 *
 * The sources come through standard input, so that no changed one is ever saved. compiler.rs describes the form.
 */
public final class CopyCompiler {
    private static final List<String> OPTIONS =
        Arrays.asList("-g", "-nowarn", "-proc:none", "-Xmaxerrs", "10000", "-XDstringConcat=inline");

    private CopyCompiler() {}

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        files.setLocation(StandardLocation.CLASS_PATH, Collections.singleton(new File("classes")));
        DataInputStream input = new DataInputStream(new BufferedInputStream(System.in));
        // The end of the input ends this with an exception.
        try (OutputStream answers = new FileOutputStream("compiled.txt", true)) {
            while (true) {
                File folder = new File(readText(input));
                files.setLocation(StandardLocation.CLASS_OUTPUT, Collections.singleton(folder));
                List<JavaFileObject> sources = new ArrayList<>();
                for (String name = readText(input); !name.isEmpty(); name = readText(input)) {
                    sources.add(source(name, readText(input)));
                }
                DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
                boolean hasCompiled = compiler.getTask(null, files, messages, OPTIONS, null, sources).call();
                StringBuilder answer = new StringBuilder(hasCompiled ? "compiled" : "failed");
                for (Diagnostic<?> message : messages.getDiagnostics()) {
                    if (message.getKind() == Diagnostic.Kind.ERROR) {
                        answer.append(' ').append(message.getLineNumber());
                    }
                }
                answers.write(answer.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
            }
        }
    }

    private static String readText(DataInputStream input) throws IOException {
        byte[] bytes = new byte[input.readInt()];
        input.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(URI.create("string:///" + name), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoresErrors) {
                return text;
            }
        };
    }
}
