/* Talks to 01-edu's Filler referee. The strategy is in bot.c. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stdbool.h>

/* A row and a column, both from 0 at the top left. */
struct cell {
    int row;
    int col;
};

/* A rectangle of characters, row after row. */
struct picture {
    int rows;
    int cols;
    char *marks;
};

/* A board, and the piece to put on it. */
struct turn {
    int seat; /* 1 or 2 */
    struct picture board;
    struct picture piece;
};

enum owner { FREE, MINE, THEIRS, BLOCKED };

/* Who holds a cell. One that is off the board is BLOCKED. */
enum owner owner_at(const struct turn *turn, int row, int col);

/* Whether the piece fills this cell of its box. */
bool piece_has(const struct turn *turn, int row, int col);

/* Draws in a replay: a "mark" or a "path", or on one cell a "label" or "heat" of `text`. */
void draw(const char *shape, const struct cell *cells, int count, const char *text);

/* Answers each turn with the move that `choose` gives, until the input ends. */
void play(struct cell (*choose)(const struct turn *turn));

#endif
