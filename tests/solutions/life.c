/* A right CSE 220 program for RLE of the whole screen, which the tests break one edit at a time. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Two generations, each inside a border of dead cells. */
static char cells[2][26][82];

static void refuse(const char *reason) {
    fprintf(stderr, "not RLE that the course reads: %s\n", reason);
    exit(3);
}

/* As strict as the course's parser, which takes no counted run, even of $, once a row is full. */
static void read_runs(FILE *file) {
    char line[83];
    int row = 1, col = 1, width, height;
    if (!fgets(line, sizeof line, file) || sscanf(line, "x = %d, y = %d", &width, &height) != 2) refuse("header");
    if (width != 80 || height != 24) refuse("size");
    while (fgets(line, sizeof line, file)) {
        if (!strchr(line, '\n')) refuse("a line that is too long or has no end");
        for (char *at = line; *at != '\n'; at++) {
            if (*at == '!') return;
            int is_counted = *at >= '0' && *at <= '9';
            for (long count = is_counted ? strtol(at, &at, 10) : 1; count > 0; count--) {
                if (col > 80 && (is_counted || *at != '$')) refuse("past the last column");
                if (*at == '$') {
                    row++;
                    col = 1;
                } else if (row <= 24 && (*at == 'b' || *at == 'o')) {
                    cells[0][row][col++] = *at == 'o';
                } else {
                    refuse("a stray character or row");
                }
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
