package lifedriver;

/** Boards as text: rows of X and ., each ending in /. */
final class Grids {
    private Grids() {}

    static boolean[][] read(String text) {
        String[] rows = text.split("/");
        boolean[][] grid = new boolean[rows.length][rows[0].length()];
        for (int row = 0; row < rows.length; row++) {
            for (int col = 0; col < grid[row].length; col++) {
                grid[row][col] = rows[row].charAt(col) == 'X';
            }
        }
        return grid;
    }

    /** A whole grid ends in !. Of one that takes more than `room` characters, only the size is told. */
    static String draw(boolean[][] grid, int room) {
        if (grid == null) {
            return "null";
        }
        StringBuilder text = new StringBuilder();
        for (boolean[] row : grid) {
            if (text.length() + (row == null ? 0L : row.length) > room) {
                return grid.length + "," + (grid[0] == null ? 0 : grid[0].length);
            }
            if (row == null) {
                text.append("null");
            } else {
                for (boolean cell : row) {
                    text.append(cell ? 'X' : '.');
                }
            }
            text.append('/');
        }
        return text.append('!').toString();
    }
}
