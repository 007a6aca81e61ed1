//! Judges every move of a recorded game.
//!
//! [`verdict`] prices a move by the hard level's evaluation, [`chances`] says who is likely to win,
//! and [`escape`] looks back from each death. [`round`] applies them tick by tick.

mod chances;
mod escape;
mod round;
mod verdict;

use std::io::{self, BufRead, Write};

use bomb_rules::record::{Entry, Reader, RecordError, RecordFault, Scene, Tick};
use formats::analysis::{Heading, write};

use self::round::RoundAnalysis;
use crate::hard::Hard;

/// The whole record is held in memory, to count its turns.
const MAX_RECORD_BYTES: u64 = 256 << 20;

/// The time for a tick grows with the square of the number of players.
const MAX_PLAYERS: usize = 256;

/// More players than this share the search that so many would get.
const PLAYERS_AT_FULL_EFFORT: f32 = 4.0;

/// Why an analysis is missing or incomplete. The turns before a fault in the record are judged.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    /// There was no line at all.
    #[error("the input is empty: expected a record from bomb_server --record")]
    Empty,
    /// The record is too long to hold.
    #[error("the record is longer than {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLong,
    /// A round has too many players to judge.
    #[error("a round has more than {MAX_PLAYERS} players")]
    TooManyPlayers,
    /// The record stops within a line, as one does that is still being written.
    #[error("the record stops in the middle of line {line}")]
    CutShort {
        /// That line, counted from 1.
        line: usize,
    },
    /// A line of the record cannot be read.
    #[error(transparent)]
    Record(RecordError),
    /// The analysis cannot be written.
    #[error("cannot write the analysis: {0}")]
    Output(#[from] io::Error),
}

/// Writes a JSON line with the number of turns in `record`, and then one for each move.
///
/// `effort` multiplies the positions searched, as for [`Bot::with_effort`](crate::Bot::with_effort).
pub fn analyse(
    record: impl BufRead,
    mut output: impl Write,
    effort: f32,
) -> Result<(), AnalysisError> {
    let mut record = record.take(MAX_RECORD_BYTES + 1);
    let mut entries = Vec::new();
    let fault = Reader::new(&mut record)
        .try_for_each(|entry| entry.map(|entry| entries.push(entry)))
        .map_err(|error| match error.fault {
            RecordFault::CutShort => AnalysisError::CutShort { line: error.line },
            _ => AnalysisError::Record(error),
        });
    if record.limit() == 0 {
        return Err(AnalysisError::TooLong);
    }
    let is_crowded = |entry: &Entry| matches!(entry, Entry::Round { players, .. } if players.len() > MAX_PLAYERS);
    if entries.iter().any(is_crowded) {
        return Err(AnalysisError::TooManyPlayers);
    }
    let Some(Entry::Game(game)) = entries.first() else {
        return Err(match fault {
            Ok(()) => AnalysisError::Empty,
            Err(AnalysisError::CutShort { line }) => AnalysisError::Record(RecordError {
                line,
                fault: RecordFault::CutShort,
            }),
            Err(error) => error,
        });
    };
    let turns = entries.iter().filter_map(as_tick).count();
    write(&mut output, &Heading::new(turns))?;
    judge_rounds(Scene::new(game.clone()), &entries, effort, &mut output)?;
    fault
}

fn judge_rounds(
    mut scene: Scene,
    entries: &[Entry],
    effort: f32,
    output: &mut impl Write,
) -> io::Result<()> {
    let (mut judges, mut turns_before) = (Vec::new(), 0);
    // Each piece is one entry that is no tick, and the ticks that follow it.
    for piece in entries.chunk_by(|_, next| as_tick(next).is_some()) {
        scene.apply(&piece[0]);
        let players = scene.players.len();
        // A judge learns the habits of the other ids, which change when a player comes or goes.
        if judges.len() != players {
            let share = (PLAYERS_AT_FULL_EFFORT / players as f32).min(1.0);
            judges = (0..players).map(|_| Hard::new(effort * share)).collect();
        }
        let ticks: Vec<&Tick> = piece.iter().filter_map(as_tick).collect();
        if ticks.is_empty() {
            continue;
        }
        let mut round = RoundAnalysis::new(&scene, &ticks, turns_before, &mut judges);
        for entry in &piece[1..] {
            scene.apply(entry);
            round.judge_tick(&scene);
            round
                .settled_lines()
                .try_for_each(|line| write(output, &line))?;
        }
        turns_before += ticks.len();
    }
    Ok(())
}

fn as_tick(entry: &Entry) -> Option<&Tick> {
    match entry {
        Entry::Tick(tick) => Some(tick),
        _ => None,
    }
}
