package lifedriver;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;

/** The course grid that the constructor is given. It is one real file, written over for each board. */
public final class BoardFile {
    static final String NAME = "grid.txt";
    private static final int LOADS_BETWEEN_COLLECTIONS = 500;
    private static final char[] TRUE = "true   ".toCharArray();
    private static final char[] FALSE = "false  ".toCharArray();

    private static RandomAccessFile file;
    private static char[] text = {};
    private static int lengthOnDisk;
    private static int loadsWithoutStdIn;

    private BoardFile() {}

    /** Lays the cells out as the course does: every word padded to seven characters, and no newline at the end. */
    static void set(boolean[][] cells) {
        String size = cells.length + "\n" + cells[0].length;
        char[] grid = new char[size.length() + cells.length * (1 + cells[0].length * TRUE.length)];
        size.getChars(0, size.length(), grid, 0);
        int at = size.length();
        for (boolean[] row : cells) {
            grid[at++] = '\n';
            for (boolean cell : row) {
                for (char letter : cell ? TRUE : FALSE) {
                    grid[at++] = letter;
                }
            }
        }
        text = grid;
    }

    /** For code that opens the file itself. */
    static void write() throws IOException {
        if (file == null) {
            file = new RandomAccessFile(NAME, "rw");
        }
        file.seek(0);
        file.write(new String(text).getBytes(StandardCharsets.US_ASCII));
        if (text.length != lengthOnDisk) {
            file.setLength(text.length);
            lengthOnDisk = text.length;
        }
        // Such code may never close it. Collecting garbage does that.
        if (++loadsWithoutStdIn % LOADS_BETWEEN_COLLECTIONS == 0) {
            System.gc();
        }
    }

    /** Spares StdIn from opening the file for every board, which a virus scanner would make slow. */
    public static char[] textIfNamed(String name) throws IOException {
        if (NAME.equals(name)) {
            loadsWithoutStdIn = 0;
            return text;
        }
        // Another path may lead to the same file.
        write();
        return null;
    }
}
