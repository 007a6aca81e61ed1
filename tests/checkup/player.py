"""A Filler player for both schools, with the traits that its arguments name."""

import os
import sys
import time

SIGKILL = 9
TRAITS = set(sys.argv[1:])
has = TRAITS.__contains__
pending = []
hoard = []


def read_line():
    if has("one-read"):
        if not pending:
            pending.extend(os.read(0, 1 << 16).decode().splitlines())
        line = pending.pop(0) if pending else ""
    else:
        line = sys.stdin.readline().rstrip("\n")
    while not line and has("spins-at-end"):
        time.sleep(1)
    if not line and has("crashes-at-end"):
        raise EOFError
    return line or sys.exit()


def read_size(anfield):
    first, second = map(int, read_line().strip(":").split()[1:])
    return (second, first) if anfield != has("size-swapped") else (first, second)


def is_legal(board, stars, top, left, mine):
    own = 0
    for row, col in ((top + row, left + col) for row, col in stars):
        lowest = -len(board) if has("wraps") else 0
        last = len(board) - has("short-loop")
        if not (lowest <= row < last and 0 <= col < len(board[0])):
            return False
        mark = board[row][col]
        if mark in mine:
            own += 1
        elif mark.islower() and has("lower-case-is-free"):
            continue
        elif mark != "." and not has("covers-opponent"):
            return False
    return own == 1 or (own > 1 and has("overlaps"))


def find_move(board, piece, mine):
    stars = [
        (row, col)
        for row, line in enumerate(piece)
        for col, mark in enumerate(line)
        if mark in ("*" if has("only-stars") else "*O")
    ]
    corners = {
        (row - star[0], col - star[1])
        for row, line in enumerate(board)
        for col, mark in enumerate(line)
        if mark in mine
        for star in (stars[:1] if has("first-star") else stars)
    }
    corners = [] if has("gives-up") else sorted(corners)
    if has("random"):
        corners.sort(key=lambda _: os.urandom(2))
    for top, left in corners:
        if has("no-negatives") and min(top, left) < 0:
            continue
        if has("no-overhang") and top + len(piece) > len(board):
            continue
        if is_legal(board, stars, top, left, mine):
            if has("trims"):
                return top + stars[0][0], left + min(col for _, col in stars)
            return top + has("from-one"), left + has("from-one")
    return None


def reply(first, second):
    line = f"{first}{',' if has('comma') else ' '}{second}"
    line = line.replace("-", ",.") if has("bad-itoa") else line
    line += "" if has("no-newline") else " \r\n\0" if has("sloppy") else "\n"
    stream = sys.stderr if has("to-stderr") else sys.stdout
    for part in line if has("several-writes") else [line * (1 + has("twice"))]:
        stream.write(part)
        if not has("no-flush"):
            stream.flush()


def once():
    """Return True in just one of all the runs in this folder."""
    try:
        os.mkdir("erred")
    except FileExistsError:
        return False
    return True


def misbehave(turn, rows, second):
    if has("stalls-once") and second and once():
        time.sleep(1000)
    if has("quits-once") and second and once():
        sys.exit()
    if has("hangs-later") and turn == 2:
        time.sleep(1000)
    while has("floods"):
        print("y" * 100, end="")
    if has("hangs") or (has("hangs-when-large") and rows == 100):
        time.sleep(1000)
    if (has("small-array") and rows == 100) or (has("crashes-later") and turn == 5):
        os.kill(os.getpid(), SIGKILL)
    if has("debug") or (has("debug-later") and turn == 5):
        print("turn", turn, flush=True)
    if has("chatty"):
        print("thinking " * 2000, file=sys.stderr)
    if has("hoards") and rows == 100 and not hoard:
        hoard.append(b"x" * (50 << 20))
    if has("reads-ahead"):
        sys.stdin.buffer.peek()


def main():
    time.sleep(0.3 * has("slow-start"))
    greeting = read_line()
    if has("own-path") and "[players/" not in greeting:
        sys.exit(1)
    second = "exec p2" in greeting and not has("always-first")
    seen = set()
    for turn in range(1, 2 if has("one-turn") else 10**9):
        heading = read_line()
        anfield = heading.startswith("Anfield")
        rows, cols = map(int, heading.strip(":").split()[1:])
        rows = cols if anfield != has("size-swapped") else rows
        mine = (["@a", "$s"] if anfield else ["Oo", "Xx"])[second]
        read_line()
        board = [read_line()[4 - has("short-margin") :] for _ in range(rows)]
        piece = [read_line() for _ in range(read_size(anfield)[0])]
        misbehave(turn, rows, second)
        taken = {
            (r, c) for r, row in enumerate(board) for c, m in enumerate(row) if m != "."
        }
        if has("remembers") and not seen <= taken:
            sys.exit("a cell has become free")
        seen = taken
        move = find_move(board, piece, mine[0] if has("upper-case-only") else mine)
        if move is None and has("silent-when-stuck"):
            continue
        row, col = move or ((-1, -1) if has("leaves-when-stuck") else (0, 0))
        reply(*((col, row) if anfield != has("swapped") else (row, col)))
        if move is None and has("leaves-when-stuck"):
            return


main()
