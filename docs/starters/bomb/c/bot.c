/* A Bomb bot to start from. To debug it, print with fprintf(stderr, ...).
 *
 *     cc -O2 bot.c protocol.c -o bot
 */
#include "protocol.h"

#include <stdlib.h>

enum {
    WAYS = 4,
    REACH = 2,        /* The cells that a blast goes in each direction. */
    ESCAPE_STEPS = 4, /* The moves that we get after laying a bomb. */
};

static const char *const MOVES[WAYS] = {"UP", "DOWN", "LEFT", "RIGHT"};
static const struct cell STEPS[WAYS] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

static struct cell step(struct cell from, int way) {
    return (struct cell){from.x + STEPS[way].x, from.y + STEPS[way].y};
}

/* Whether we can step onto a cell. */
static bool is_open(const struct state *state, struct cell cell) {
    struct square square = square_at(state, cell);
    return square.tile == '.' && square.fuse == 0 && !square.has_other_player;
}

/* Whether a bomb will burn a cell. */
static bool in_danger(const struct state *state, struct cell cell) {
    for (int way = 0; way < WAYS; way++) {
        struct cell at = cell;
        for (int steps = 0; steps <= REACH && square_at(state, at).tile == '.'; steps++) {
            if (square_at(state, at).fuse > 0) {
                return true;
            }
            at = step(at, way);
        }
    }
    return false;
}

/* Whether we can step onto a cell, and from there to a safe one in `steps` more. */
static bool leads_to_safety(const struct state *state, struct cell cell, int steps) {
    if (!is_open(state, cell)) {
        return false;
    }
    for (int way = 0; way < WAYS && steps > 0; way++) {
        if (leads_to_safety(state, step(cell, way), steps - 1)) {
            return true;
        }
    }
    return !in_danger(state, cell);
}

/* The first move of the shortest way out of danger, or NULL. */
static const char *escape(const struct state *state) {
    for (int steps = 0; steps < ESCAPE_STEPS; steps++) {
        for (int way = 0; way < WAYS; way++) {
            if (leads_to_safety(state, step(state->me, way), steps)) {
                return MOVES[way];
            }
        }
    }
    return NULL;
}

/* Whether a bomb on our cell would break a stone, and leave us a way out. */
static bool is_worth_a_bomb(const struct state *state) {
    static struct state after;
    after = *state;
    after.squares[state->me.y][state->me.x].fuse = 5;
    for (int way = 0; way < WAYS; way++) {
        if (square_at(state, step(state->me, way)).tile == '#') {
            return escape(&after) != NULL;
        }
    }
    return false;
}

/* Flees, or else bombs a stone, or else wanders. This is the part to improve. */
static const char *choose(const struct state *state) {
    if (in_danger(state, state->me)) {
        const char *move = escape(state);
        return move != NULL ? move : "WAIT";
    }
    if (state->bombs == 0 && is_worth_a_bomb(state)) {
        return "BOMB";
    }
    int way = rand() % WAYS;
    return leads_to_safety(state, step(state->me, way), 0) ? MOVES[way] : "WAIT";
}

int main(void) {
    play("Starter", choose);
    return 0;
}
