/* A backtracking fillit, with the faults and quirks that its first argument lists.
 * It is in C because one checkup starts it some 200 times. */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PIECES = 26, BOX_BYTES = 21, WIDEST = 16 };

static const char *traits;
static struct { int row, col; } pieces[MOST_PIECES][4];
static int count, side, is_by_columns;
static char square[WIDEST][WIDEST];

static int has(const char *trait) { return strstr(traits, trait) != NULL; }

/* True in just one of all the runs in this folder. */
static int once(void) { return mkdir("erred", 0700) == 0; }

static void refuse(void) {
    if (has("debug"))
        puts("giving up");
    fputs(has("capital-error") ? "Error\n" : "error\n", has("error-on-stderr") ? stderr : stdout);
    if (has("explains"))
        fputs("Error: a bad file\n", stderr);
    exit(has("explains"));
}

static void read_piece(const char *box) {
    int cells = 0, touches = 0, top = 4, left = 4;
    for (int at = 0; at < 20; at++) {
        if (at % 5 == 4 ? box[at] != '\n' : box[at] != '.' && box[at] != '#')
            refuse();
        if (box[at] != '#')
            continue;
        if (cells == 4)
            refuse();
        touches += (box[at + 1] == '#') + (at < 15 && box[at + 5] == '#');
        pieces[count][cells].row = at / 5;
        pieces[count][cells++].col = at % 5;
        top = at / 5 < top ? at / 5 : top;
        left = at % 5 < left ? at % 5 : left;
    }
    if (cells != 4 || touches < (has("pairs") ? 2 : has("loose") ? 0 : 3))
        refuse();
    if (has("no-t") && strncmp(box, "###.\n.#..", 9) == 0)
        refuse();
    for (int cell = 0; cell < 4; cell++) {
        pieces[count][cell].row -= has("unmoved") ? 0 : top;
        pieces[count][cell].col -= left;
    }
    count++;
}

static void read_puzzle(const char *name) {
    static char text[BOX_BYTES * (MOST_PIECES + 2)];
    FILE *file = fopen(name, has("opens-to-write") ? "r+" : "r");
    size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    if ((!file || ferror(file)) && has("no-open-check"))
        raise(SIGKILL);
    if (has("trailing-line") && size > 0 && size % BOX_BYTES == 0 && text[size - 1] == '\n')
        size--;
    if (size % BOX_BYTES != BOX_BYTES - 1 || size > BOX_BYTES * (size_t)(MOST_PIECES - has("only-25")))
        refuse();
    for (size_t at = 0; at < size; at += BOX_BYTES) {
        if (at > 0 && text[at - 1] != '\n')
            refuse();
        read_piece(text + at);
    }
}

static int fits(int piece, int top, int left) {
    for (int cell = 0; cell < 4; cell++) {
        int row = top + pieces[piece][cell].row, col = left + pieces[piece][cell].col;
        if (row >= side || col >= side || square[row][col] != '.')
            return 0;
    }
    return 1;
}

static void draw(int piece, int top, int left, int mark) {
    for (int cell = 0; cell < 4; cell++)
        square[top + pieces[piece][cell].row][left + pieces[piece][cell].col] = (char)mark;
}

static int pack(int piece) {
    for (int corner = 0; piece < count && corner < side * side; corner++) {
        int top = is_by_columns ? corner % side : corner / side;
        int left = is_by_columns ? corner / side : corner % side;
        if (!fits(piece, top, left))
            continue;
        draw(piece, top, left, 'A' + piece);
        if (pack(piece + 1))
            return 1;
        draw(piece, top, left, '.');
    }
    return piece == count;
}

int main(int argc, char **argv) {
    traits = argv[1];
    if (argc != 3 && !has("no-usage")) {
        fputs("usage: fillit FILE\n", stderr);
        return 1;
    }
    read_puzzle(argc > 2 ? argv[2] : "");
    if (has("errs-once") && count == MOST_PIECES && once())
        refuse();
    if (has("hangs") || (has("slow") && count > 9) || (has("stalls-once") && count == 2 && once()))
        pause();
    if (has("only-reads"))
        return 0;
    is_by_columns = has("columns-first");
    memset(square, '.', sizeof square);
    side = has("starts-at-4") ? 4 : has("starts-large") && count > 2 ? 5 : 2;
    while (side * side < 4 * count || !pack(0))
        side++;
    if (has("debug"))
        printf("side %d\n", side);
    for (int row = 0; row < side; row++)
        printf("%.*s\n", side, square[row]);
    return 0;
}
