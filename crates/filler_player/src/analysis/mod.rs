//! Judges each move of a transcript, and prints the verdicts as lines of JSON.

mod analyst;
mod chance;
mod choice;
mod habit;
mod reason;

use std::io::{self, BufRead, Write};

use filler_rules::wire::transcript::{Event, Outcome, Transcript};
use filler_rules::wire::{Problem, ReadError};
use filler_rules::{Driver, Seat};
use formats::Game;
use formats::analysis::{Heading, Move, rounded, write};
use grid_core::{Piece, Size};

pub use analyst::{Analyst, Verdict};

use crate::hard::{LARGEST_AREA, LONGEST_SIDE};
use crate::{Settings, Wrap};

/// A longer game gets less thought for each turn, and as much in all as a game of this many.
const TURNS_AT_FULL_EFFORT: f64 = 300.0;
/// However long it is, the judge looks at this many moves of each turn.
const FEWEST_JUDGED: f32 = 8.0;

/// Why a transcript could not be judged to its end.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    /// It is no transcript, or a damaged one.
    #[error("stdin: {0}")]
    Transcript(#[from] ReadError),
    /// Its board is past the limit.
    #[error(
        "a board of {} by {} cannot be analysed: the limits are {LARGEST_AREA} cells, and {LONGEST_SIDE} on a side",
        .0.rows, .0.cols
    )]
    Board(Size),
    /// A verdict could not be written.
    #[error("stdout: {0}")]
    Output(#[from] io::Error),
}

/// Reads a transcript of either school, and writes a line for each turn as soon as it is judged.
/// A damaged transcript is judged as far as it goes, and then gives its error. One that is only cut
/// short gets a warning.
pub fn analyse(
    mut settings: Settings,
    wrap: Wrap,
    input: impl BufRead,
    output: impl Write,
) -> Result<(), AnalysisError> {
    let mut transcript = Transcript::new(input)?;
    let game = transcript.game().clone();
    let mut events = Vec::new();
    let read = std::iter::from_fn(|| transcript.next_event().transpose())
        .try_for_each(|event| event.map(|event| events.push(event)));
    let is_turn = |event: &&Event| matches!(event, Event::Turn(..));
    let turns = events.iter().filter(is_turn).count();

    let share = (TURNS_AT_FULL_EFFORT / turns as f64).min(1.0);
    settings.effort *= share;
    settings.weights.judged = (settings.weights.judged * share as f32).max(FEWEST_JUDGED);
    let size = game.board().size();
    let analyst = Analyst::new(game, settings, wrap).ok_or(AnalysisError::Board(size))?;
    let exits = Seat::ALL.map(|seat| transcript.exit(seat).map(ToString::to_string));
    cli::unless_closed(write_lines(analyst, &events, &exits, turns, output))?;
    match read {
        Err(error) if matches!(error.problem, Problem::CutShort) => {
            cli::report(Game::Filler.player(), AnalysisError::Transcript(error));
            Ok(())
        }
        read => Ok(read?),
    }
}

fn write_lines(
    mut analyst: Analyst,
    events: &[Event],
    exits: &[Option<String>; 2],
    turns: usize,
    mut output: impl Write,
) -> io::Result<()> {
    write(&mut output, &Heading::new(turns))?;
    let mut turn = 0;
    for event in events {
        match event {
            Event::Turn(seat, piece, outcome) => {
                turn += 1;
                let exit = exits[seat.index()].as_deref();
                let verdict = judge(&mut analyst, piece, outcome, exit);
                write(
                    &mut output,
                    &line(analyst.game(), turn, *seat, outcome, verdict),
                )?;
            }
            Event::HungUp(seat) => analyst.remove(*seat),
            Event::Crashed(..) | Event::End => {}
        }
    }
    Ok(())
}

/// `exit` says how the mover went out of the game.
fn judge(analyst: &mut Analyst, piece: &Piece, outcome: &Outcome, exit: Option<&str>) -> Verdict {
    let mut verdict = match *outcome {
        Outcome::Placed(corner, _) => return analyst.play(piece, corner),
        Outcome::Unknown => return analyst.advise(piece),
        Outcome::Refused(corner, _) => analyst.play(piece, corner),
        Outcome::Fault(_) => analyst.fail(piece),
    };
    if let (Some(reason), Some(exit), true) = (&mut verdict.reason, exit, verdict.cost > 0.0) {
        *reason = format!("{reason}, but {exit}");
    }
    verdict
}

fn line(game: &Driver, turn: usize, seat: Seat, outcome: &Outcome, verdict: Verdict) -> Move {
    let spell = |corner| game.protocol().spell(corner);
    Move {
        turn,
        player: seat.index(),
        played: match *outcome {
            Outcome::Placed(corner, _) | Outcome::Refused(corner, _) => Some(spell(corner)),
            Outcome::Fault(_) | Outcome::Unknown => None,
        },
        best: verdict.best.map(spell),
        chance: rounded(verdict.chance, 3),
        cost: rounded(verdict.cost, 2),
        chance_lost: Some(rounded(verdict.chance_lost, 3)),
        habit: verdict.habit,
        reason: verdict.reason,
        bad_luck: verdict.bad_luck,
        ..Move::default()
    }
}
