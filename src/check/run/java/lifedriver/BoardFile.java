package lifedriver;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;

/** The course grid that the constructor is given. It is one real file, written over for each board. */
public final class BoardFile {
    static final String NAME = "grid.txt";
    private static final int LOADS_BETWEEN_COLLECTIONS = 50;

    private static RandomAccessFile file;
    private static String text = "";
    private static int loadsWithoutStdIn;

    private BoardFile() {}

    /** Lays the cells out as the course does: every word padded to seven characters, and no newline at the end. */
    static void set(boolean[][] cells) {
        StringBuilder grid = new StringBuilder().append(cells.length).append('\n').append(cells[0].length);
        for (boolean[] row : cells) {
            grid.append('\n');
            for (boolean cell : row) {
                grid.append(cell ? "true   " : "false  ");
            }
        }
        text = grid.toString();
    }

    /** For code that opens the file itself. */
    static void write() throws IOException {
        if (file == null) {
            file = new RandomAccessFile(NAME, "rw");
        }
        file.seek(0);
        file.write(text.getBytes(StandardCharsets.US_ASCII));
        file.setLength(text.length());
        // Such code may never close it. Collecting garbage does that.
        if (++loadsWithoutStdIn % LOADS_BETWEEN_COLLECTIONS == 0) {
            System.gc();
        }
    }

    /** Spares StdIn from opening the file for every board, which a virus scanner would make slow. */
    public static String textIfNamed(String name) throws IOException {
        if (NAME.equals(name)) {
            loadsWithoutStdIn = 0;
            return text;
        }
        // Another path may lead to the same file.
        write();
        return null;
    }
}
