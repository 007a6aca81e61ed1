//! Why a solver fails.

use crate::outcome::Cause;

const LAYOUT_ID: &str = "layout";

pub const CRASH: Cause = Cause::new(
    "crash",
    "It crashes on a valid file. Look for an index outside the square, or an array that is too small for the pieces.",
);
pub const CRASH_AT_EXIT: Cause = Cause::new(
    "crash",
    "It prints the right thing, and then crashes. Look for memory that is freed twice, or written past its end; valgrind finds that.",
).counted_as("crash-at-exit");
pub const HANG: Cause = Cause::new(
    "hang",
    "It hangs on a tiny puzzle. Look for a loop that never ends, such as a square that never grows.",
);
pub const NO_OUTPUT: Cause = Cause::new(
    "no-output",
    "It prints no square on stdout for a valid file. The square must go to stdout, and the file's name is the one argument.",
);
pub const REFUSES: Cause = Cause::new(
    "refuses-valid",
    "It refuses a valid file, so one of its checks is too strict. A file has 1 to 26 pieces, of any of the 19 shapes.",
);
pub const NOT_MOVED: Cause = Cause::new(
    "position-in-box",
    "It goes wrong only if a piece is not in the top-left corner of its box. Move each piece there before solving.",
);
pub const UNSTEADY: Cause = Cause::new(
    "unsteady",
    "It gets the same file right on one run and wrong on another. Look for memory that is read before it is set; valgrind finds that.",
);
pub const LAYOUT: Cause = Cause::new(
    LAYOUT_ID,
    "The packing is right, but its blanks or newlines are not. Each row ends in one newline, and nothing else is printed.",
);
pub const STRAY: Cause = Cause::new(
    "stray-output",
    "It prints other text on stdout beside the square. Send debugging output to stderr.",
);
pub const SYMBOLS: Cause = Cause::new(
    "symbols",
    "The packing is right, but its characters are not. Pieces are the upper-case letters from A, and a free cell is '.'.",
);
pub const NOT_SQUARE: Cause = Cause::new(
    "not-square",
    "What it prints is not a square. Print every row and column, the empty ones too.",
);
pub const LETTERS: Cause = Cause::new(
    "letters",
    "The pieces have the wrong letters. The first in the file is A, the second B, and so on.",
);
pub const MISSHAPEN: Cause = Cause::new(
    "misshapen",
    "A piece is missing or has changed its shape. Pieces are never rotated, may not overlap or wrap round an edge, and must be lifted cleanly when backtracking.",
);
pub const TOO_LARGE: Cause = Cause::new(
    "not-smallest",
    "The square is not the smallest. It starts from too large a size, or grows before it has tried every place for every piece.",
);
pub const ORDER: Cause = Cause::new(
    "wrong-order",
    "The square is the smallest, but the packing is not the first in order. Take the pieces in file order, and try each from the top row down, and from left to right in a row.",
);
pub const ERROR_STREAM: Cause = Cause::new(
    "error-on-stderr",
    "It writes its error to stderr. For a bad file, stdout must be `error` and a newline.",
);
pub const ERROR_TEXT: Cause = Cause::new(
    "error-text",
    "Its error message is wrong. For a bad file, stdout must be exactly `error` and a newline.",
);
pub const ERROR_LAYOUT: Cause = Cause::new(
    "error-text",
    "Its error message has the wrong blanks or newlines. For a bad file, stdout must be exactly `error` and a newline.",
).counted_as(LAYOUT_ID);
pub const NO_ERROR: Cause = Cause::new(
    "no-error",
    "It prints nothing for a bad file. Stdout must be `error` and a newline.",
);
pub const USAGE: Cause = Cause::new(
    "usage",
    "It prints no usage message when it is not given exactly one file. Count the arguments first, print a line such as `usage: fillit FILE`, and exit.",
);

/// `file` is as in "a file with 27 pieces", and breaks the `rule`.
pub fn accepts(file: &str, rule: &'static str) -> Cause {
    let words = format!("It accepts {file}, which is invalid. It must print `error`.");
    Cause {
        id: "accepts-invalid",
        finding: rule,
        words: words.into(),
    }
}

pub fn crashes_on(file: &str) -> Cause {
    let words = format!("It crashes on {file}. It must check for that, and print `error`.");
    Cause {
        id: "crash",
        finding: "crash-on-bad-input",
        words: words.into(),
    }
}

pub fn hangs_on(file: &str) -> Cause {
    let words = format!("It hangs on {file}, or tries to solve it. It must print `error` at once.");
    Cause {
        id: "hang",
        finding: "hang-on-bad-input",
        words: words.into(),
    }
}
