//! Reading a transcript, to play on from one of its turns.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use filler_rules::wire::transcript::{Cause, Event, Outcome, Transcript};
use filler_rules::wire::{Dialect, ReadError};
use filler_rules::{Map, Protocol, Seat};
use grid_core::Piece;

use crate::{Miss, Silence};

/// The most that is read of a transcript, packed or unpacked.
const MOST_BYTES: u64 = 256 << 20;

/// Why a game cannot be played on.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {problem}")]
pub struct ResumeError {
    name: String,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Transcript(#[from] ReadError),
    #[error("this is a game of {}'s Filler: {} plays on from it", .0.school(), .0.referee())]
    OtherSchool(Dialect),
    #[error("there is no turn {wanted}: the game has turns 1 to {last}")]
    NoSuchTurn { wanted: usize, last: usize },
    #[error("it is longer than the limit of {} MiB", MOST_BYTES >> 20)]
    TooLong,
    #[error("the game has two players, so -p2 is needed")]
    MissingPlayer,
    #[error("the move of turn {0} wraps round the board: give --strict only if the game had it")]
    OtherEdges(usize),
}

/// A turn to be played again just as it was.
#[derive(Debug)]
pub struct RecordedTurn {
    pub seat: Seat,
    pub line: Vec<u8>,
    pub miss: Option<Miss>,
}

pub struct Recorded {
    pub map: Map,
    pub seed: Option<i128>,
    /// Those before the turn asked for.
    pub turns: Vec<RecordedTurn>,
    /// Those of the whole game.
    pub pieces: Vec<Piece>,
}

impl Recorded {
    pub fn read(
        protocol: Protocol,
        path: &Path,
        turn: usize,
        players: usize,
    ) -> Result<Self, ResumeError> {
        let game = open(path).map_err(Problem::Io);
        game.and_then(|mut input| {
            match Self::parse(
                protocol,
                BufReader::new(plain_text::as_utf8(&mut input)),
                turn,
                players,
            ) {
                _ if input.limit() == 0 => Err(Problem::TooLong),
                parsed => parsed,
            }
        })
        .map_err(|problem| ResumeError {
            name: cli::input_name(path),
            problem,
        })
    }

    fn parse(
        protocol: Protocol,
        input: impl BufRead,
        wanted: usize,
        players: usize,
    ) -> Result<Self, Problem> {
        let mut transcript = Transcript::new(input)?;
        let dialect = transcript.protocol().dialect();
        if dialect != protocol.dialect() {
            return Err(Problem::OtherSchool(dialect));
        }
        if transcript.commands().len() > players {
            return Err(Problem::MissingPlayer);
        }
        let (mut turns, mut pieces) = (Vec::new(), Vec::new());
        loop {
            match transcript.next_event() {
                Ok(Some(Event::Turn(seat, piece, outcome))) => {
                    let turn = pieces.len() + 1;
                    if turn < wanted {
                        let is_legal = |&corner| {
                            (transcript.board())
                                .check(seat, &piece, corner, protocol.edges())
                                .is_ok()
                        };
                        match &outcome {
                            Outcome::Placed(corner, _) if !is_legal(corner) => {
                                return Err(Problem::OtherEdges(turn));
                            }
                            Outcome::Refused(corner, _) if is_legal(corner) => {
                                return Err(Problem::OtherEdges(turn));
                            }
                            _ => turns.push(turn_just_read(&transcript, seat)),
                        }
                    }
                    pieces.push(piece);
                }
                Ok(Some(_)) => {}
                // A file that is cut short, or spoilt further on, has served its purpose.
                Err(error) if pieces.len() < wanted => return Err(error.into()),
                Ok(None) | Err(_) => break,
            }
        }
        let last = pieces.len();
        if !(1..=last).contains(&wanted) {
            return Err(Problem::NoSuchTurn { wanted, last });
        }
        Ok(Self {
            map: transcript.map().clone(),
            seed: transcript.seed(),
            turns,
            pieces,
        })
    }
}

fn turn_just_read(transcript: &Transcript<impl BufRead>, seat: Seat) -> RecordedTurn {
    let timed_out = transcript
        .exit(seat)
        .is_some_and(|exit| exit.cause == Cause::Timeout);
    let (line, miss) = match transcript.reply() {
        Some(reply) => ([reply, b"\n"].concat(), None),
        None if timed_out => (Vec::new(), Some(Miss::Timeout(Silence::Unexplained))),
        None => (Vec::new(), Some(Miss::HungUp)),
    };
    RecordedTurn { seat, line, miss }
}

/// The file's bytes, unpacked if it is gzip.
fn open(path: &Path) -> io::Result<io::Take<impl Read>> {
    let file = cli::open_input(path).map_err(|error| match error {
        cli::ReadError::Io { source, .. } => source,
        other => io::Error::other(other),
    })?;
    Ok(plain_text::unpacked(file)?.take(MOST_BYTES + 1))
}
