/* What a CSE 220 program may take from the header that the course hands out. */
#ifndef LIFE_DRIVER_LIFE_H
#define LIFE_DRIVER_LIFE_H

#define GRIDX 80
#define GRIDY 24
#define LIVE 'X'
#define DEAD ' '

char **parse_life(const char *);
void free_grid(char **);
void clearterm(void);

#endif
