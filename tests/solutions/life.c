/* A right CSE 220 program for RLE of the whole screen, which the tests break one edit at a time. */
#include <stdio.h>
#include <stdlib.h>

/* Two generations, each inside a border of dead cells. */
static char cells[2][26][82];

static void read_runs(FILE *file) {
    int row = 1, col = 1, count;
    char letter;
    while (fgetc(file) != '\n') {
    }
    for (;;) {
        if (fscanf(file, "%d", &count) != 1) count = 1;
        if (fscanf(file, " %c", &letter) != 1 || letter == '!') return;
        for (; count > 0; count--) {
            if (letter == '$') {
                row++;
                col = 1;
            } else {
                cells[0][row][col++] = letter == 'o';
            }
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: life FILE N\n");
        return 1;
    }
    FILE *file = fopen(argv[1], "r");
    if (file == NULL) return 1;
    read_runs(file);

    int now = 0;
    for (int left = atoi(argv[2]); left > 0; left--, now = !now) {
        for (int row = 1; row <= 24; row++) {
            for (int col = 1; col <= 80; col++) {
                int block = 0;
                for (int place = 0; place < 9; place++) block += cells[now][row + place / 3 - 1][col + place % 3 - 1];
                cells[!now][row][col] = block == 3 || (block == 4 && cells[now][row][col]);
            }
        }
    }
    for (int id = 0; id < 24 * 80; id++) {
        putchar(cells[now][1 + id / 80][1 + id % 80] ? 'X' : ' ');
        if (id % 80 == 79) putchar('\n');
    }
    return 0;
}
