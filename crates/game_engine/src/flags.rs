//! The flags. As in any Go program, each may be given with one hyphen or two.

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
    Refresh,
    Help,
    Commands,
    MoveTime,
    Startup,
    Json,
    Record,
    From,
    Turn,
    Version,
}

/// The command line.
#[rustfmt::skip]
pub const SYNTAX: Syntax<Id> = Syntax {
    name: "game_engine",
    about: "Referees Filler as 01-edu's game_engine does",
    original: &[
        Flag::new(Id::Map, "-f, --file MAP", "the map; - is stdin"),
        Flag::new(Id::Player(0), "-p1, --player1 PATH", "the first player, @"),
        Flag::new(Id::Player(1), "-p2, --player2 PATH", "the second player, $"),
        Flag::new(Id::Seed, "-s, --seed N", "the same seed deals the same pieces"),
        Flag::new(Id::Time, "-t, --time SECONDS", "the limit for one move, in whole seconds"),
        Flag::new(Id::Quiet, "-q, --quiet", "print no boards"),
        Flag::new(Id::Refresh, "-r, --refresh", "slow the game down, to watch it"),
        Flag::new(Id::Help, "-h, --help", "print the help"),
    ],
    added: &[
        Flag::new(Id::Commands, "--commands", "take -p1 and -p2 as command lines, which may have arguments"),
        Flag::new(Id::MoveTime, "--move-time SECONDS", "like -t, with fractions (0 for no limit)"),
        Flag::new(Id::Startup, "--startup SECONDS", "extra time for a player's first answer"),
        Flag::new(Id::Json, "--json", "print one result line and nothing else"),
        Flag::new(Id::Record, "--record FILE", "write the whole transcript there, even with -q or --json"),
        Flag::new(Id::From, "--from GAME", "play on from that transcript, in place of a map"),
        Flag::new(Id::Turn, "--turn N", "the turn on which the players take that game over"),
        Flag::new(Id::Version, "--version", "print the version"),
    ],
    notes: "\
`-f -` reads the map from stdin.

Example:
  game_engine -f maps/anfield/map00 -p1 ./filler_player -p2 ./filler_player -s 42 -q
",
};
