"""A backtracking fillit, with the faults and quirks that its arguments name."""

import os
import re
import sys
import time

TRAITS, FILES = sys.argv[1].split(","), sys.argv[2:]
has = TRAITS.__contains__


def refuse():
    stream = sys.stderr if has("error-on-stderr") else sys.stdout
    print("Error" if has("capital-error") else "error", file=stream)
    sys.exit("Error: a bad file" if has("explains") else 0)


def read_piece(box):
    cells = {divmod(at, 5) for at, mark in enumerate(box) if mark == "#"}
    touches = sum((row, col + 1) in cells for row, col in cells)
    touches += sum((row + 1, col) in cells for row, col in cells)
    if len(cells) != 4 or touches < (2 if has("pairs") else 3):
        refuse()
    if has("no-t") and cells == {(0, 0), (0, 1), (0, 2), (1, 1)}:
        refuse()
    top = 0 if has("unmoved") else min(row for row, _ in cells)
    left = min(col for _, col in cells)
    return [(row - top, col - left) for row, col in cells]


def read_puzzle(name):
    try:
        with open(name, "rb") as file:
            text = file.read().decode("latin-1")
    except OSError:
        if has("no-open-check"):
            raise
        refuse()
    box = r"(?:[.#]{4}\n){4}"
    most = 24 if has("only-25") else 25
    end = r"\n?" if has("trailing-line") else ""
    if not re.fullmatch(rf"(?:{box}\n){{0,{most}}}{box}{end}", text):
        refuse()
    return [read_piece(piece) for piece in re.findall(box, text)]


def pack(pieces, side, square):
    if not pieces:
        return True
    letter = chr(ord("A") + len(square) // 4)
    for corner in range(side * side):
        top, left = divmod(corner, side)[:: -1 if has("columns-first") else 1]
        cells = [(top + row, left + col) for row, col in pieces[0]]
        if all(max(cell) < side and cell not in square for cell in cells):
            square.update(dict.fromkeys(cells, letter))
            if pack(pieces[1:], side, square):
                return True
            for cell in cells:
                del square[cell]
    return False


def main():
    if len(FILES) != 1 and not has("no-usage"):
        sys.exit("usage: fillit FILE")
    pieces = read_puzzle(FILES[0])
    if has("errs-once") and len(pieces) == 26 and not os.path.exists("erred"):
        os.mkdir("erred")
        refuse()
    time.sleep(1000 * (has("hangs") or (has("slow") and len(pieces) > 9)))
    side, square = 2 + (has("starts-large") and len(pieces) > 2) * 3, {}
    while side * side < 4 * len(pieces) or not pack(pieces, side, square):
        side += 1
    if has("debug"):
        print("side", side)
    for row in range(side):
        print("".join(square.get((row, col), ".") for col in range(side)))


main()
