#include "protocol.h"

#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static char line[2 * LONGEST_SIDE];

/* If the server gave us a port, connects to it, and makes stdin and stdout that connection. */
static bool connect_if_asked(void) {
    const char *port = getenv("BOMB_PORT");
    if (port == NULL) {
        return true;
    }
    struct addrinfo wish = {.ai_socktype = SOCK_STREAM};
    struct addrinfo *address = NULL;
    if (getaddrinfo(getenv("BOMB_HOST"), port, &wish, &address) != 0) {
        return false;
    }
    int server = socket(address->ai_family, SOCK_STREAM, 0);
    bool connected = server >= 0 && connect(server, address->ai_addr, address->ai_addrlen) == 0;
    freeaddrinfo(address);
    return connected && dup2(server, STDIN_FILENO) >= 0 && dup2(server, STDOUT_FILENO) >= 0;
}

/* Reads a line, and gives false if it starts with `end` or the input is over. */
static bool read_line_before(const char *end) {
    return fgets(line, sizeof line, stdin) != NULL && strstr(line, end) != line;
}

/* The line's first number (0), second (1) or third (2), as in "4,2 5" or "WIDTH 17". */
static int number(int index) {
    char *rest = line;
    long value = 0;
    for (int i = 0; i <= index; i++) {
        value = strtol(rest + strcspn(rest, "0123456789"), &rest, 10);
    }
    return (int)value;
}

/* The same, but never outside our array. */
static int coordinate(int index) {
    int value = number(index);
    return value >= 0 && value < LONGEST_SIDE ? value : 0;
}

static int read_number(void) {
    return fgets(line, sizeof line, stdin) != NULL ? number(0) : 0;
}

/* Reads the next state. DEAD and ENDOFROUND need no answer, so they are skipped. */
static bool read_state(struct state *state) {
    memset(state, 0, sizeof *state);
    while (read_line_before("PLAYERS")) {
    }
    while (read_line_before("ENDPLAYERS")) { /* "id x,y" */
        state->squares[coordinate(2)][coordinate(1)].has_other_player = true;
    }
    read_line_before("BOMBS");
    while (read_line_before("ENDBOMBS")) { /* "x,y fuse" */
        state->squares[coordinate(1)][coordinate(0)].fuse = (char)number(2);
        state->bombs++;
    }
    state->me.x = read_number();
    state->me.y = read_number();
    state->height = read_number();
    state->width = read_number();
    read_line_before("MAP");
    for (int y = 0; read_line_before("ENDMAP"); y++) {
        for (int x = 0; x < state->width; x++) {
            state->squares[y][x].tile = line[x];
        }
    }
    return !feof(stdin) && !ferror(stdin);
}

struct square square_at(const struct state *state, struct cell cell) {
    bool inside = cell.x >= 0 && cell.x < state->width && cell.y >= 0 && cell.y < state->height;
    return inside ? state->squares[cell.y][cell.x] : (struct square){.tile = '+'};
}

void draw(const char *shape, const struct cell *cells, int count, const char *text) {
    (void)fprintf(stderr, "@%s", shape);
    for (int i = 0; i < count; i++) {
        (void)fprintf(stderr, " %d %d", cells[i].x, cells[i].y);
    }
    (void)fprintf(stderr, " %s\n", text);
}

void play(const char *name, const char *(*choose)(const struct state *state)) {
    static struct state state;
    if (!connect_if_asked()) {
        perror("cannot connect to the server");
        exit(EXIT_FAILURE);
    }
    /* Without the flush, a line would wait in stdio's buffer. */
    printf("NAME %s\n", name);
    fflush(stdout);
    while (read_state(&state)) {
        printf("%s\n", choose(&state));
        fflush(stdout);
    }
}
