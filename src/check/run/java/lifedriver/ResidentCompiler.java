package lifedriver;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles one request after another. Most of a run of javac is its start, which this pays once.
 *
 * The sources come through standard input, so that no changed one is ever saved. compiler.rs describes the form.
 */
public final class ResidentCompiler {
    /** Joining strings the old way spares every run the time that the new way takes to start. */
    private static final List<String> OPTIONS =
        Arrays.asList("-g", "-nowarn", "-proc:none", "-Xmaxerrs", "10000", "-XDstringConcat=inline");
    private static final int LONGEST_MESSAGE = 300;

    private ResidentCompiler() {}

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        DataInputStream input = new DataInputStream(new BufferedInputStream(System.in));
        // The end of the input ends this with an exception.
        try (OutputStream answers = new FileOutputStream("compiled.txt", true)) {
            while (true) {
                files.setLocation(StandardLocation.CLASS_PATH, Collections.singleton(new File(readText(input))));
                files.setLocation(StandardLocation.CLASS_OUTPUT, Collections.singleton(new File(readText(input))));
                List<JavaFileObject> sources = new ArrayList<>();
                for (String name = readText(input); !name.isEmpty(); name = readText(input)) {
                    sources.add(source(name, readText(input)));
                }
                StringWriter messages = new StringWriter();
                String answer;
                try {
                    boolean hasCompiled = compiler.getTask(messages, files, null, OPTIONS, null, sources).call();
                    answer = hasCompiled ? "compiled" : "failed" + errorsIn(messages.toString());
                } catch (RuntimeException broken) {
                    answer = "failed";
                }
                answers.write((answer + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    /** Each with a tab before it. The lines of source that javac quotes are left out. */
    private static String errorsIn(String messages) {
        StringBuilder errors = new StringBuilder();
        String[] lines = messages.split("\r?\n");
        for (int index = 0; index < lines.length; index++) {
            String line = lines[index];
            boolean isQuoted = index + 1 < lines.length && lines[index + 1].trim().equals("^");
            if (!isQuoted && (line.contains(": error: ") || line.startsWith("  symbol:"))) {
                errors.append('\t').append(line.substring(0, Math.min(line.length(), LONGEST_MESSAGE)).replace('\t', ' '));
            }
        }
        return errors.toString();
    }

    private static String readText(DataInputStream input) throws IOException {
        byte[] bytes = new byte[input.readInt()];
        input.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(URI.create("string:///" + name), JavaFileObject.Kind.SOURCE) {
            @Override
            public String getName() {
                return name;
            }

            @Override
            public CharSequence getCharContent(boolean ignoresErrors) {
                return text;
            }
        };
    }
}
