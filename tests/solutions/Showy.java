package conwaygame;

import java.util.ArrayList;

/** A right solution with an inner class, lambdas, recursion, a switch, labels, and few braces. */
class GameOfLife {
    private static final int[][] WAYS = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};

    private final int rows, cols;
    private boolean grid[][];

    private interface Visit {
        void at(Spot spot);
    }

    private final class Spot {
        final int row, col;

        Spot(int row, int col) {
            this.row = (row + rows) % rows;
            this.col = (col + cols) % cols;
        }

        boolean isLit() {
            return grid[row][col];
        }

        ArrayList<Spot> litAround() {
            ArrayList<Spot> spots = new ArrayList<>();
            for (int[] way : WAYS) spots.add(new Spot(row + way[0], col + way[1]));
            spots.removeIf(spot -> !spot.isLit());
            return spots;
        }
    }

    public GameOfLife(String file) {
        this(open(file), StdIn.readInt());
        everySpot(spot -> grid[spot.row][spot.col] = StdIn.readBoolean());
    }

    private GameOfLife(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
        grid = new boolean[rows][cols];
    }

    private static int open(String file) {
        StdIn.setFile(file);
        return StdIn.readInt();
    }

    private void everySpot(Visit visit) {
        int id = 0;
        do visit.at(new Spot(id / cols, id % cols));
        while (++id < rows * cols);
    }

    public boolean[][] getGrid() { return grid; }

    public int getTotalAliveCells() {
        int total = 0;
        for (boolean[] line : grid) for (boolean cell : line) if (cell) ++total;
        return total;
    }

    public boolean getCellState(int row, int col) { return new Spot(row, col).isLit(); }

    public boolean isAlive() {
        boolean found;
        int row = 0;
        search:
        while (true) {
            found = row < rows;
            if (!found) break;
            for (int col = 0; col < cols; col++)
                if (grid[row][col]) break search;
            row++;
        }
        return found;
    }

    public int numOfAliveNeighbors(int row, int col) {
        return new Spot(row, col).litAround().size();
    }

    public boolean[][] computeNewGrid() {
        boolean[][] next = new boolean[rows][cols];
        everySpot(spot -> {
            switch (numOfAliveNeighbors(spot.row, spot.col)) {
                case 2:
                    next[spot.row][spot.col] = spot.isLit();
                    break;
                case 3:
                    boolean born = true;
                    next[spot.row][spot.col] = born;
                    break;
                default:
            }
        });
        return next;
    }

    public void nextGeneration() {
        boolean[][] next = computeNewGrid();
        for (int row = 0; row < rows; row++) System.arraycopy(next[row], 0, grid[row], 0, cols);
    }

    public void nextGeneration(int n) {
        if (n <= 0) return;
        nextGeneration();
        nextGeneration(n - 1);
    }

    public int numOfCommunities() {
        final WeightedQuickUnionUF sets = new WeightedQuickUnionUF(rows, cols);
        everySpot(new Visit() {
            @Override
            public void at(Spot spot) {
                if (spot.isLit())
                    for (Spot other : spot.litAround()) sets.union(spot.row, spot.col, other.row, other.col);
            }
        });
        boolean[] isRoot = new boolean[rows * cols];
        everySpot(spot -> isRoot[sets.find(spot.row, spot.col)] |= spot.isLit());
        int count = 0;
        for (boolean root : isRoot) count += root ? 1 : 0;
        return count;
    }
}
