/* A Filler bot to start from. To debug it, print with fprintf(stderr, ...).
 *
 *     cc -O2 bot.c protocol.c -o bot
 */
#include "protocol.h"

/* Whether the piece covers one cell of ours, and otherwise only free cells. */
static bool is_legal(const struct turn *turn, struct cell corner) {
    int mine = 0;
    for (int row = 0; row < turn->piece.rows; row++) {
        for (int col = 0; col < turn->piece.cols; col++) {
            if (!piece_has(turn, row, col)) {
                continue;
            }
            enum owner owner = owner_at(turn, corner.row + row, corner.col + col);
            if (owner == MINE) {
                mine++;
            } else if (owner != FREE) {
                return false;
            }
        }
    }
    return mine == 1;
}

/* Picks a place for the corner of the piece's box. This is the part to improve. */
static struct cell choose(const struct turn *turn) {
    /* The empty part of the box may hang over the edge, so the corner may be negative. */
    for (int row = 1 - turn->piece.rows; row < turn->board.rows; row++) {
        for (int col = 1 - turn->piece.cols; col < turn->board.cols; col++) {
            struct cell corner = {row, col};
            if (is_legal(turn, corner)) {
                return corner;
            }
        }
    }
    /* The referee waits for an answer even if the piece fits nowhere. */
    return (struct cell){0, 0};
}

int main(void) {
    play(choose);
    return 0;
}
