#include "protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 16384 };

static char line[LONGEST_LINE];

static bool read_line(void) {
    return fgets(line, sizeof line, stdin) != NULL;
}

static bool is_a_side(int length) {
    return length > 0 && length < LONGEST_LINE;
}

/* Reads a heading such as "Anfield 20 15:" or "Piece 3 2:", and makes room for its rows. */
static bool read_heading(struct picture *picture) {
    char *numbers = read_line() ? strchr(line, ' ') : NULL;
    if (numbers == NULL) {
        return false;
    }
    picture->cols = (int)strtol(numbers, &numbers, 10);
    picture->rows = (int)strtol(numbers, &numbers, 10);
    if (!is_a_side(picture->rows) || !is_a_side(picture->cols)) {
        return false;
    }
    free(picture->marks);
    picture->marks = calloc((size_t)picture->rows, (size_t)picture->cols);
    return picture->marks != NULL;
}

/* Reads the rows, leaving out the first `margin` characters of each. */
static bool read_rows(struct picture *picture, size_t margin) {
    size_t cols = (size_t)picture->cols;
    for (size_t row = 0; row < (size_t)picture->rows; row++) {
        if (!read_line() || strlen(line) < margin + cols) {
            return false;
        }
        memcpy(picture->marks + (row * cols), line + margin, cols);
    }
    return true;
}

static bool read_turn(struct turn *turn) {
    /* A line of column numbers follows the heading, and each row starts like "007 ". */
    return read_heading(&turn->board) && read_line() && read_rows(&turn->board, 4) &&
           read_heading(&turn->piece) && read_rows(&turn->piece, 0);
}

static int mark_at(const struct picture *picture, int row, int col) {
    bool inside = row >= 0 && row < picture->rows && col >= 0 && col < picture->cols;
    return inside ? picture->marks[(row * picture->cols) + col] : '#';
}

enum owner owner_at(const struct turn *turn, int row, int col) {
    /* Lower case marks each player's last piece. */
    switch (mark_at(&turn->board, row, col)) {
    case '.':
        return FREE;
    case '@':
    case 'a':
        return turn->seat == 1 ? MINE : THEIRS;
    case '$':
    case 's':
        return turn->seat == 2 ? MINE : THEIRS;
    default:
        return BLOCKED;
    }
}

bool piece_has(const struct turn *turn, int row, int col) {
    return mark_at(&turn->piece, row, col) == 'O';
}

void draw(const char *shape, const struct cell *cells, int count, const char *text) {
    (void)fprintf(stderr, "@%s", shape);
    for (int i = 0; i < count; i++) {
        (void)fprintf(stderr, " %d %d", cells[i].col, cells[i].row);
    }
    (void)fprintf(stderr, " %s\n", text);
}

void play(struct cell (*choose)(const struct turn *turn)) {
    struct turn turn = {0};
    turn.seat = read_line() && strstr(line, "$$$ exec p1") == line ? 1 : 2;
    while (read_turn(&turn)) {
        struct cell move = choose(&turn);
        /* The column comes first, and the whole line must go in one write. */
        printf("%d %d\n", move.col, move.row);
        fflush(stdout); /* Or the answer would wait in stdio's buffer. */
    }
    free(turn.board.marks);
    free(turn.piece.marks);
}
