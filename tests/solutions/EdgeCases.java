package conwaygame;

import java.util.ArrayList;

/** A right solution that spells out each edge, and keeps a count of the live cells. */
class GameOfLife {
    private static final boolean ALIVE = true;
    private static final boolean DEAD = false;

    private boolean[][] grid;
    private int totalAliveCells;

    public GameOfLife(String file) {
        StdIn.setFile(file);
        int r = StdIn.readInt();
        int c = StdIn.readInt();
        grid = new boolean[r][c];
        for (int i = 0; i < r; i++) {
            for (int j = 0; j < c; j++) {
                grid[i][j] = StdIn.readBoolean();
            }
        }
        recount();
    }

    private void recount() {
        totalAliveCells = 0;
        for (int i = 0; i < grid.length; i++) {
            for (int j = 0; j < grid[i].length; j++) {
                if (getCellState(i, j) == ALIVE) {
                    totalAliveCells += 1;
                }
            }
        }
    }

    public boolean[][] getGrid() {
        return grid;
    }

    public int getTotalAliveCells() {
        return totalAliveCells;
    }

    public boolean getCellState(int row, int col) {
        if (grid[row][col] == DEAD) {
            return false;
        }
        return true;
    }

    public boolean isAlive() {
        return totalAliveCells != 0;
    }

    public int numOfAliveNeighbors(int row, int col) {
        int sum = 0;
        for (int i = row - 1; i <= row + 1; i++) {
            for (int j = col - 1; j <= col + 1; j++) {
                int y = i;
                int x = j;
                if (i == -1) {
                    y = grid.length - 1;
                } else if (i > grid.length - 1) {
                    y = 0;
                }
                if (j == -1) {
                    x = grid[0].length - 1;
                } else if (j > grid[0].length - 1) {
                    x = 0;
                }
                if (!(i == row && j == col) && getCellState(y, x)) {
                    sum = sum + 1;
                }
            }
        }
        return sum;
    }

    public boolean[][] computeNewGrid() {
        boolean[][] temp = new boolean[grid.length][grid[0].length];
        for (int i = 0; i < temp.length; i++) {
            for (int j = 0; j < temp[0].length; j++) {
                int n = numOfAliveNeighbors(i, j);
                if (grid[i][j] == ALIVE) {
                    if (n <= 1) {
                        temp[i][j] = DEAD;
                    } else if (n >= 4) {
                        temp[i][j] = DEAD;
                    } else {
                        temp[i][j] = ALIVE;
                    }
                } else if (n == 3) {
                    temp[i][j] = ALIVE;
                }
            }
        }
        return temp;
    }

    public void nextGeneration() {
        grid = computeNewGrid();
        recount();
    }

    public void nextGeneration(int n) {
        while (n > 0) {
            nextGeneration();
            n--;
        }
    }

    public int numOfCommunities() {
        int rows = grid.length;
        int cols = grid[0].length;
        WeightedQuickUnionUF uf = new WeightedQuickUnionUF(rows, cols);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                if (grid[i][j] == ALIVE) {
                    int below = i == rows - 1 ? 0 : i + 1;
                    int before = j == 0 ? cols - 1 : j - 1;
                    int after = j == cols - 1 ? 0 : j + 1;
                    if (grid[i][after] == ALIVE)
                        uf.union(i, j, i, after);
                    if (grid[below][before] == ALIVE)
                        uf.union(i, j, below, before);
                    if (grid[below][j] == ALIVE)
                        uf.union(i, j, below, j);
                    if (grid[below][after] == ALIVE)
                        uf.union(i, j, below, after);
                }
            }
        }
        ArrayList<Integer> parents = new ArrayList<Integer>();
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                int parent = uf.find(i, j);
                if (grid[i][j] == ALIVE && !parents.contains(parent)) {
                    parents.add(parent);
                }
            }
        }
        return parents.size();
    }
}
