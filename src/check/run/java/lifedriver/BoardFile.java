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

    /** The cells are rows of X and ., with / between them. */
    static void write(String cells) throws IOException {
        String[] rows = cells.split("/");
        StringBuilder grid = new StringBuilder().append(rows.length).append('\n').append(rows[0].length()).append('\n');
        for (String row : rows) {
            for (int col = 0; col < row.length(); col++) {
                grid.append(row.charAt(col) == 'X' ? "true" : "false").append(col + 1 < row.length() ? ' ' : '\n');
            }
        }
        if (file == null) {
            file = new RandomAccessFile(NAME, "rw");
            file.setLength(0);
        }
        if (grid.length() < text.length()) {
            file.setLength(grid.length());
        }
        text = grid.toString();
        file.seek(0);
        file.write(text.getBytes(StandardCharsets.US_ASCII));
        // Code that opens the file itself may never close it. Collecting garbage does that.
        if (++loadsWithoutStdIn % LOADS_BETWEEN_COLLECTIONS == 0) {
            System.gc();
        }
    }

    /** Spares StdIn from opening the file for every board, which a virus scanner would make slow. */
    public static String textIfNamed(String name) {
        loadsWithoutStdIn = 0;
        return NAME.equals(name) ? text : null;
    }
}
