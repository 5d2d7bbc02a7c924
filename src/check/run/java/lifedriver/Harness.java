package lifedriver;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Makes the calls that it is sent, and writes down what came back. It knows no right answers.
 *
 * Each line of standard input is a trial, and each line of answers.txt tells of one. protocol.rs describes both.
 */
public final class Harness {
    private static final int MOST_CELLS = 1 << 22;
    private static final long FLUSH_NANOS = 20_000_000;
    private static final long STACK_BYTES = 64L << 20;

    private final BlockingQueue<String> trials = new LinkedBlockingQueue<>();
    private final Student student = new Student();
    private final Sink sink = new Sink();
    private final OutputStream answers;
    /** Whether to flush after every call, so that a sudden end shows which call it came in. */
    private final boolean isCareful;
    /** The cell that is being asked about, or -1. */
    private volatile int cell = -1;

    private Harness(boolean isCareful) throws IOException {
        this.isCareful = isCareful;
        answers = new BufferedOutputStream(new FileOutputStream("answers.txt", true), 1 << 16);
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        Harness harness = new Harness(arguments.length > 0);
        harness.start();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            harness.trials.add(line);
        }
        // The checker is gone. Halting also ends a call that would never return.
        Runtime.getRuntime().halt(0);
    }

    private void start() {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Thread worker = new Thread(null, null, "trials", STACK_BYTES) {
            @Override
            public void run() {
                try {
                    serve();
                } catch (IOException | InterruptedException | Error broken) {
                    Runtime.getRuntime().halt(1);
                }
            }
        };
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                noteExit(worker.getStackTrace());
            }
        });
        worker.start();
    }

    private void noteExit(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit")) {
                try {
                    writeCrash(true, Student.lineIn(stack), "System.exit");
                } catch (IOException broken) {
                    return;
                }
            }
        }
    }

    private void serve() throws IOException, InterruptedException {
        System.setOut(new PrintStream(sink));
        System.setErr(new PrintStream(sink));
        write("ready\n");
        long flushed = System.nanoTime();
        while (true) {
            if (trials.isEmpty() || System.nanoTime() - flushed > FLUSH_NANOS) {
                answers.flush();
                flushed = System.nanoTime();
            }
            Thread.interrupted();
            run(trials.take().split(" "));
        }
    }

    private void run(String[] trial) throws IOException {
        BoardFile.write(trial[1]);
        Recorder.start(Integer.parseInt(trial[0]));
        // Debug printing may show the whole board for every cell.
        sink.start((1L << 22) + 100L * trial[1].length() * trial[1].length());
        cell = -1;
        try {
            student.load(BoardFile.NAME);
            for (int index = 2; index < trial.length - 1; index++) {
                call(trial[index]);
            }
            String held = call("grid");
            write(held + "\t");
            String reply = call(trial[trial.length - 1]);
            String after = call("grid");
            write(reply + "\t" + (after.equals(held) ? "" : after) + "\t" + sink.hasPrinted() + "\t" + Recorder.calls() + "\n");
        } catch (ReflectiveOperationException | Student.Missing | Error failure) {
            boolean isWrapped = failure instanceof InvocationTargetException || failure instanceof ExceptionInInitializerError;
            crashed(isWrapped && failure.getCause() != null ? failure.getCause() : failure);
        }
    }

    private String call(String word) throws ReflectiveOperationException, Student.Missing {
        String[] parts = word.split(":");
        switch (parts[0]) {
            case "grid":
                return drawn(student.call(boolean[][].class, "getGrid"));
            case "compute":
                return drawn(student.call(boolean[][].class, "computeNewGrid"));
            case "alive":
                return student.call(boolean.class, "isAlive").toString();
            case "total":
                return student.call(int.class, "getTotalAliveCells").toString();
            case "communities":
                return student.call(int.class, "numOfCommunities").toString();
            case "states":
                return eachCell(boolean.class, "getCellState", parts);
            case "neighbors":
                return eachCell(int.class, "numOfAliveNeighbors", parts);
            case "next":
                student.call(void.class, "nextGeneration");
                return call("grid");
            default:
                student.call(void.class, "nextGeneration", Integer.parseInt(parts[1]));
                return call("grid");
        }
    }

    /** Asks about the cells whose ids go from parts[1] up to parts[2]. */
    private String eachCell(Class<?> returns, String method, String[] parts)
            throws ReflectiveOperationException, Student.Missing {
        boolean[][] grid = (boolean[][]) student.call(boolean[][].class, "getGrid");
        int cols = grid == null || grid.length == 0 || grid[0] == null ? 0 : grid[0].length;
        int end = cols == 0 ? 0 : Math.min(Integer.parseInt(parts[2]), grid.length * cols);
        StringBuilder replies = new StringBuilder();
        for (int id = Integer.parseInt(parts[1]); id < end; id++) {
            cell = id;
            replies.append(student.call(returns, method, id / cols, id % cols)).append(' ');
        }
        cell = -1;
        return replies.toString();
    }

    private static String drawn(Object grid) {
        if (grid == null) {
            return "null";
        }
        StringBuilder text = new StringBuilder();
        for (boolean[] row : (boolean[][]) grid) {
            for (int col = 0; row != null && col < row.length && text.length() < MOST_CELLS; col++) {
                text.append(row[col] ? 'X' : '.');
            }
            text.append('/');
        }
        return text.append('!').toString();
    }

    private void crashed(Throwable thrown) throws IOException {
        int line = Student.lineIn(thrown.getStackTrace());
        if (thrown instanceof Student.Missing) {
            writeCrash(false, 0, thrown.getMessage());
        } else if (thrown instanceof Sink.Overflow) {
            writeCrash(true, 0, "it prints without end");
        } else if (thrown instanceof StackOverflowError) {
            // The innermost line is wherever the stack happened to run out, so take the last of the same cycle.
            StackTraceElement[] stack = thrown.getStackTrace();
            int last = 0;
            for (int index = stack.length / 2; index < stack.length; index++) {
                last = Math.max(last, Student.lineIn(new StackTraceElement[] {stack[index]}));
            }
            writeCrash(true, last, "StackOverflowError");
        } else if (thrown instanceof OutOfMemoryError) {
            // The line that asked for the last byte differs from run to run.
            writeCrash(true, 0, "OutOfMemoryError");
        } else {
            String message = thrown.getMessage() == null ? "" : ": " + thrown.getMessage();
            writeCrash(false, line, thrown.getClass().getSimpleName() + message);
        }
    }

    /** After a fatal crash the checker starts a new harness. */
    private void writeCrash(boolean isFatal, int line, String what) throws IOException {
        String oneLine = what.substring(0, Math.min(what.length(), 300)).replaceAll("[\t\r\n]", " ");
        write("#" + isFatal + " " + line + " " + cell + " " + oneLine + "\n");
        if (isFatal) {
            answers.flush();
            Runtime.getRuntime().halt(0);
        }
    }

    private void write(String text) throws IOException {
        answers.write(text.getBytes(StandardCharsets.UTF_8));
        if (isCareful) {
            answers.flush();
        }
    }
}
