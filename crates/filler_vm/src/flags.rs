//! The flags.

use cli::{Flag, Syntax};

/// One of the flags.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the table below says what each does")]
pub enum Id {
    Map,
    Player(usize),
    Seed,
    Time,
    Quiet,
    Interactive,
    Startup,
    Strict,
    Json,
    Record,
    From,
    Turn,
    Trace,
    StopWhenDecided,
    Format,
    Help,
    Version,
}

/// The command line.
#[rustfmt::skip]
pub const SYNTAX: Syntax<Id> = Syntax {
    name: "filler_vm",
    about: "Referees Filler as École 42's filler_vm does",
    original: &[
        Flag::new(Id::Map, "-f, --file MAP", "the map; - is stdin"),
        Flag::new(Id::Player(0), "-p1, --player1 COMMAND", "the first player, O"),
        Flag::new(Id::Player(1), "-p2, --player2 COMMAND", "the second player, X"),
        Flag::new(Id::Seed, "-s, --seed N", "the same seed deals the same pieces"),
        Flag::new(Id::Time, "-t, --time SECONDS", "the limit for one move"),
        Flag::new(Id::Quiet, "-q, --quiet", "print no boards"),
        Flag::new(Id::Interactive, "-i, --interactive", "play O yourself, as without -p1"),
    ],
    added: &[
        Flag::new(Id::Startup, "--startup SECONDS", "extra time for a player's first answer"),
        Flag::new(Id::Strict, "--strict", "a star off the board is illegal, and never wraps round"),
        Flag::new(Id::Json, "--json", "print one result line and nothing else"),
        Flag::new(Id::Record, "--record FILE", "write the whole transcript there, even with -q or --json"),
        Flag::new(Id::From, "--from GAME", "play on from that transcript, in place of a map"),
        Flag::new(Id::Turn, "--turn N", "the turn on which the players take that game over"),
        Flag::new(Id::Trace, "--trace PATH", "write the trace there, not to filler.trace"),
        Flag::new(Id::StopWhenDecided, "--stop-when-decided", "end the game once the winner is certain"),
        Flag::new(Id::Format, "--format LAYOUT", "`original` (default), or `subject` as in the school's PDF"),
        Flag::new(Id::Help, "--help", "print the help"),
        Flag::new(Id::Version, "--version", "print the version"),
    ],
    notes: "\
`-f -` reads the map from stdin. -t takes fractions; it is 10 by default, and 0 is no limit.
A player is a command line. Without -p1, you play O: type `ROW COL` for each piece.
The player filler_human lets you play on a screen instead.
The exit status is the winner, 1 or 2, or 0 for a tie or a solo game.

Example:
  filler_vm -f maps/filler/map00 -p1 filler_player -p2 'filler_player --level easy' -s 42
",
};
