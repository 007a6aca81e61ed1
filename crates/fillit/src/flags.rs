//! The program's flags.

use cli::{Flag, Syntax};

/// One of the flags.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the table below says what each does")]
pub enum Id {
    Lenient,
    Threads,
    Help,
    Version,
}

/// The command line. Testers dictate what a wrong one prints.
#[rustfmt::skip]
pub const SYNTAX: Syntax<Id> = Syntax {
    name: "fillit",
    about: "Packs 1 to 26 tetriminos, never rotated, into the smallest square",
    original: &[],
    added: &[
        Flag::new(Id::Lenient, "--lenient", "take CRLF, a byte-order mark, trailing blanks, and missing or extra newlines"),
        Flag::new(Id::Threads, "--threads N", "use at most N threads on a hard puzzle (default: one for each core)"),
        Flag::new(Id::Help, "-h, --help", "print the help"),
        Flag::new(Id::Version, "-V, --version", "print the version"),
    ],
    notes: "\
Each piece is four rows of four '.' or '#', with one empty line between pieces.
A FILE of - is stdin. A bad file prints \"error\", and its cause on stderr.

Example:
  printf '.#..\\n###.\\n....\\n....\\n' | fillit -
",
};
