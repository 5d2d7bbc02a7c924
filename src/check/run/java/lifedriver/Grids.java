package lifedriver;

/** Boards as text: rows of X and ., each ending in /. */
final class Grids {
    private static final char[] NULL = "null".toCharArray();

    private Grids() {}

    static boolean[][] read(String text) {
        char[] characters = text.toCharArray();
        int cols = text.indexOf('/');
        boolean[][] grid = new boolean[characters.length / (cols + 1)][];
        for (int row = 0; row < grid.length; row++) {
            grid[row] = new boolean[cols];
            for (int col = 0; col < cols; col++) {
                grid[row][col] = characters[row * (cols + 1) + col] == 'X';
            }
        }
        return grid;
    }

    /** A whole grid ends in !. Of one that takes more than `room` characters, only the size is told. */
    static String draw(boolean[][] grid, int room) {
        if (grid == null) {
            return "null";
        }
        long length = 0;
        for (boolean[] row : grid) {
            length += (row == null ? NULL.length : row.length) + 1;
        }
        if (length > room) {
            return grid.length + "," + (grid[0] == null ? 0 : grid[0].length);
        }
        // This runs a quarter of a million times a check, and a StringBuilder takes several times as long.
        char[] text = new char[(int) length + 1];
        int at = 0;
        for (boolean[] row : grid) {
            if (row == null) {
                System.arraycopy(NULL, 0, text, at, NULL.length);
                at += NULL.length;
            } else {
                for (boolean cell : row) {
                    text[at++] = cell ? 'X' : '.';
                }
            }
            text[at++] = '/';
        }
        text[at] = '!';
        return new String(text);
    }
}
