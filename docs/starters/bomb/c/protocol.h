/* Talks to the Bomb server. The strategy is in bot.c. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stdbool.h>

enum { LONGEST_SIDE = 256 };

/* x counts to the right and y down, both from 0. */
struct cell {
    int x;
    int y;
};

/* What is on one cell. */
struct square {
    char tile; /* '.' for floor, '#' for a stone, '+' for a wall */
    char fuse; /* A bomb's, from 5 to 1, or 0 if there is no bomb. */
    bool has_other_player;
};

/* What the server tells us in one tick. */
struct state {
    struct cell me;
    int width;
    int height;
    int bombs;
    struct square squares[LONGEST_SIDE][LONGEST_SIDE];
};

/* Outside the map there are only walls. */
struct square square_at(const struct state *state, struct cell cell);

/* Draws in a replay: a "mark" or a "path", or on one cell a "label" or "heat" of `text`. */
void draw(const char *shape, const struct cell *cells, int count, const char *text);

/* Answers each state with the command that `choose` gives, until the server ends. */
void play(const char *name, const char *(*choose)(const struct state *state));

#endif
