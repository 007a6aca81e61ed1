//! The games and the sets of positions that a player is put through.

use std::cell::LazyCell;
use std::io;
use std::time::Duration;

use filler_rules::{Protocol, Seat};
use launch::Moment;
use plain_text::counted;

use super::examiner::{Examiner, Played, Verdict};
use super::game::{Game, MAP00, MAP02};
use super::overall;
use super::position::{Delivery, Position};
use super::puzzles::Puzzles;
use crate::marks::Credit;
use crate::options::Args;
use crate::outcome::{Outcome, seconds};

/// In a mark, a game counts as this many sets of positions.
const WEIGHT_OF_A_GAME: f64 = 3.0;
const TURNS_ON_THE_LARGEST: usize = 24;
/// At this pace a game on the largest map takes several minutes.
const TEDIOUS_MOVE: Duration = Duration::from_secs(1);

pub enum Task {
    Game(Seat),
    /// With what they have in common.
    Positions(&'static str, Vec<Position>),
    /// The start of a game on the largest map, and then these later turns.
    Largest(Vec<Position>),
}

/// Makes a task, with the puzzles if it needs them.
type Recipe = fn(Protocol, &dyn Fn() -> Puzzles) -> Task;

#[rustfmt::skip]
const RECIPES: [(&str, Recipe); 9] = [
    ("seat-1", |_, _| Task::Game(Seat::One)),
    ("seat-2", |_, _| Task::Game(Seat::Two)),
    ("negative-offset", |_, all| Task::Positions("the only move has a negative offset", all().negative_offsets())),
    ("edges", |_, all| Task::Positions("the only move is at an edge", all().edges())),
    ("hard-to-find", |_, all| Task::Positions("the only move is hard to find", all().hard_to_find())),
    ("lower-case", |_, all| Task::Positions("some cells are in lower case", all().lower_case())),
    ("no-legal-move", |_, all| Task::Positions("the piece fits nowhere", all().no_legal_move())),
    ("chunks", |protocol, _| Task::Positions("the input comes 3 bytes at a time", vec![trickled(protocol)])),
    ("largest-map", |_, all| Task::Largest(all().crowded())),
];

pub fn names() -> [&'static str; RECIPES.len()] {
    RECIPES.map(|(name, _)| name)
}

/// Each starts from the same puzzles, so it has the same positions whichever others are wanted.
pub fn wanted(args: &Args, protocol: Protocol) -> Vec<(&'static str, Task)> {
    let puzzles = LazyCell::new(|| Puzzles::new(protocol, args.random()));
    let is_wanted = |(name, _): &(&str, _)| args.wants(&[name]) || args.wants(&overall::NAMES);
    let make = |(name, recipe): (_, Recipe)| (name, recipe(protocol, &|| puzzles.clone()));
    RECIPES.into_iter().filter(is_wanted).map(make).collect()
}

fn trickled(protocol: Protocol) -> Position {
    MAP00
        .opening(protocol, Seat::One)
        .but(|it| it.delivery = Delivery::Trickle)
}

/// The outcome of a check that went well, though perhaps only at the second try.
pub fn passed(line: String, has_missed: bool) -> Outcome {
    if has_missed {
        Outcome::Warn(format!(
            "{line}; it missed a deadline once, but not when tried again alone"
        ))
    } else {
        Outcome::Pass(line)
    }
}

impl Task {
    pub fn perform<'a>(&self, examiner: &Examiner<'a>, until: Moment) -> io::Result<Verdict<'a>> {
        let game =
            |map, seat| Game::new(examiner.protocol, map, seat, examiner.exam.options.random());
        match self {
            Self::Game(seat) => examiner.game(game(MAP00, *seat), usize::MAX, until),
            Self::Positions(_, positions) => examiner.positions(positions, until),
            Self::Largest(later) => {
                let now = Moment::now();
                let start = match examiner.game(
                    game(MAP02, Seat::One),
                    TURNS_ON_THE_LARGEST,
                    now + until.since(now) / 3,
                )? {
                    Ok(played)
                        if Moment::now() + examiner.first_run + 2 * played.slowest < until =>
                    {
                        played
                    }
                    verdict => return Ok(verdict),
                };
                Ok(examiner.positions(later, until)?.map(|end| Played {
                    turns: start.turns + end.turns,
                    slowest: start.slowest.max(end.slowest),
                    input: start.input,
                }))
            }
        }
    }

    /// How many inputs it counts as in a mark.
    pub fn weight(&self) -> f64 {
        if let Self::Game(_) = self {
            WEIGHT_OF_A_GAME
        } else {
            1.0
        }
    }

    pub fn judge(&self, played: &Played, has_missed: bool) -> (Credit, Outcome) {
        let (turns, slowest) = (
            counted(played.turns, "turn", "turns"),
            seconds(played.slowest),
        );
        let line = match self {
            Self::Game(seat) => format!("{turns} of a game as player {}", seat.index() + 1),
            Self::Positions(subject, all) if played.turns < all.len() => {
                format!(
                    "{subject} (time for {} of {} positions)",
                    played.turns,
                    all.len()
                )
            }
            Self::Positions(subject, all) => {
                format!(
                    "{subject} ({})",
                    counted(all.len(), "position", "positions")
                )
            }
            Self::Largest(_) if played.slowest > TEDIOUS_MOVE => {
                let line = format!("in time, but slow: of {turns}, the slowest took {slowest}");
                return (
                    Credit {
                        inputs: 1.0,
                        spoilt: 0.0,
                        missed: 0.5,
                    },
                    Outcome::Warn(line),
                );
            }
            Self::Largest(_) => format!("of {turns}, the slowest took {slowest}"),
        };
        let outcome = passed(line, has_missed);
        (Credit::of(&outcome, self.weight()), outcome)
    }
}
