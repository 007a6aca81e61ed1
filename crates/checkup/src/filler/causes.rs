//! Why a Filler player fails.

use filler_rules::Protocol;

use crate::outcome::Cause;

pub const NO_FLUSH: Cause = Cause::new(
    "no-flush",
    "It does not flush stdout, so its reply waits in a buffer. After each reply call fflush(stdout), sys.stdout.flush() or the like.",
);
pub const NO_NEWLINE: Cause = Cause::new(
    "no-newline",
    "Its reply does not end in a newline, so the referee goes on waiting.",
);
pub const READS_AHEAD: Cause = Cause::new(
    "reads-too-much",
    "It waits for more input before it replies. Nothing follows the piece's last row until you have replied, so read just that many rows.",
);
pub const REPLY_ON_STDERR: Cause = Cause::new(
    "reply-on-stderr",
    "It writes its reply to stderr. The referee reads stdout.",
);
pub const NO_REPLY: Cause = Cause::new(
    "no-reply",
    "It writes nothing to stdout, not even when its input ends. Its reply may sit in a buffer that is never flushed, or it may be waiting for a line that never comes.",
);
pub const TOO_SLOW: Cause = Cause::new(
    "timeout",
    "It does not reply in time. It is too slow on this board, or stuck in a loop.",
);
pub const CRASH: Cause = Cause::new("crash", "It crashes while it reads or plays this turn.");
pub const EXITS: Cause = Cause::new(
    "exits-early",
    "It exits before the game is over. One process plays the whole game: read a turn, reply, and loop.",
);
pub const STRAY: Cause = Cause::new(
    "stray-output",
    "It writes stray text to stdout, and the referee takes every line there for a move. Print one line a turn, and send debugging output to stderr.",
);
pub const MALFORMED: Cause = Cause::new(
    "malformed-reply",
    "Its reply has the wrong format. The line must hold two integers with one blank between them, and nothing else.",
);
pub const SEVERAL_WRITES: Cause = Cause::new(
    "several-writes",
    "It sends a reply in several writes, and 01-edu's engine takes the first for the whole reply. Build the line with its newline, and write it once. (print does not, under python3 -u.)",
);
pub const SIZE_SWAPPED: Cause = Cause::new(
    "size-swapped",
    "It has the width and the height of the board or the piece swapped: it plays well once both are square. `Plateau` gives rows first, `Anfield` gives columns first, and `Piece` follows suit.",
);
pub const SHIFTED: Cause = Cause::new(
    "shifted",
    "Its reply is off by a fixed amount. Rows and columns count from 0, and the first 4 characters of a row are its number, not cells.",
);
pub const WRONG_SEAT: Cause = Cause::new(
    "wrong-seat",
    "It plays properly in only one seat. The first line, `$$$ exec p1` or `$$$ exec p2`, tells which player it is, and so which cells are its own.",
);
pub const OWN_PATH: Cause = Cause::new(
    "own-path",
    "It plays only if the first line names it as `players/NAME`. That is whatever path the referee was given, so read just the `p1` or `p2`.",
);
pub const OTHER_SCHOOL: Cause = Cause::new(
    "other-dialect",
    "It speaks the other school's dialect. `checkup filler` is for 42 (Plateau, O and X, pieces of *), and `checkup anfield` for 01-edu (Anfield, @ and $, pieces of O).",
);
pub const NEGATIVE: Cause = Cause::new(
    "negative-offset",
    "It cannot play a move with a negative offset. The empty part of a piece's box may hang over the top or left edge, so start the search below 0, with signed numbers.",
);
pub const OVERHANG: Cause = Cause::new(
    "overhang",
    "It cannot play a move whose box hangs over the bottom or right edge. Only the filled cells of a piece must be on the board.",
);
pub const EDGE: Cause = Cause::new(
    "edge",
    "It cannot play a move that touches the edge of the board. A loop or a bounds test is probably off by one.",
);
pub const BOX_CORNER: Cause = Cause::new(
    "trimmed-piece",
    "It trims the piece, and forgets the offset. The reply is the top-left corner of the whole box, with its empty rows and columns, and may be negative.",
);
pub const CHUNKS: Cause = Cause::new(
    "chunks",
    "It takes one read for a whole line or turn. Input may come in chunks of any size, so keep reading until the newline.",
);
pub const GIVES_UP: Cause = Cause::new(
    "gives-up",
    "It gives up on the first turn, though the piece fits. Check how it reads the board and the piece, and which marks it takes for its own.",
);
pub const MISSED: Cause = Cause::new(
    "missed-move",
    "It misses a legal move that is hard to find, so its search is incomplete. Any cell of the piece may go on any cell of yours, and the empty part of the box may cover anything.",
);
pub const DETACHED: Cause = Cause::new(
    "no-overlap",
    "Its piece covers none of its own cells. It must overlap exactly one.",
);
pub const OVERLAP: Cause = Cause::new(
    "overlap",
    "Its piece covers more than one of its own cells. It must overlap exactly one.",
);
pub const ON_OPPONENT: Cause = Cause::new(
    "covers-opponent",
    "Its piece covers a cell of the opponent. Apart from one cell of yours, it may cover only free cells.",
);
pub const OFF_BOARD: Cause = Cause::new(
    "off-board",
    "Its piece goes off the board. Check the bounds of every filled cell on all four sides: a negative index may wrap round, which the written rules forbid.",
);
pub const MEMORY_OF_TURNS: Cause = Cause::new(
    "earlier-turns",
    "It plays this turn well alone, but not after the earlier ones. Look for something that is not reset between turns, a counter or array that overflows, or a line left unread.",
);
pub const UNSTEADY: Cause = Cause::new(
    "unsteady",
    "It fails on this input in one run and not in another. Look for a random choice that can be illegal, or memory that is read before it is set; valgrind finds that.",
);
pub const NO_MOVE: Cause = Cause::new(
    "no-legal-move",
    "It gives no proper reply when it has no legal move. It must still write a move, such as `0 0`, and flush it.",
);
pub const STAYS: Cause = Cause::new(
    "ignores-end-of-input",
    "It does not exit at the end of its input. A read then gives nothing (0, NULL, \"\" or EOF), and the loop must stop.",
);
pub const CRASH_AT_END: Cause = Cause::new(
    "crash-at-end-of-input",
    "It crashes at the end of its input. A read then gives nothing (0, NULL, \"\" or EOF), and it should exit quietly.",
);
pub const LARGE_MAP: Cause = Cause::new(
    "large-map",
    "It fails on the largest map, of 100 rows and 99 columns. Look for an array or a read buffer that is too small, or a size read as fewer digits.",
);
pub const MEMORY: Cause = Cause::new(
    "memory",
    "It uses too much memory. Look for something that is allocated each turn and never freed.",
);

pub fn swapped(protocol: Protocol) -> Cause {
    let words = if protocol == Protocol::Anfield {
        "It has rows and columns swapped. At 01-edu the reply is `X Y`: the column, then the row."
    } else {
        "It has rows and columns swapped. At 42 the reply is `ROW COL`: the row (y), then the column (x)."
    };
    Cause::new("swapped", words)
}

pub fn lower_case(protocol: Protocol) -> Cause {
    let words = if protocol == Protocol::Anfield {
        "It misreads lower-case cells. `a` and `s` mark each player's last piece, and count as `@` and `$`."
    } else {
        "It misreads lower-case cells. `o` and `x` mark the last piece, and count as `O` and `X`. (42's subject shows them to players, as `filler_vm --format subject` does; its usual referee does not.)"
    };
    Cause::new("lower-case", words)
}
