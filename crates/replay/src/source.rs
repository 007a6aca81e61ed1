//! The input, which is one game's or the other's.

use std::io::{self, BufRead, BufReader, Read};

use bomb_rules::record::{RecordError, RecordFault};
use filler_rules::wire::{Problem, ReadError};

use crate::frame::Frame;
use crate::picture::Picture;
use crate::{bomb, filler};

/// The most that a game's frames may take, so that an endless input cannot fill the memory.
const MOST_BYTES: usize = 128 << 20;

/// What is wrong with the input.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Filler(#[from] ReadError),
    #[error(transparent)]
    Bomb(#[from] RecordError),
    #[error("it is empty")]
    Empty,
    #[error("the game is cut short")]
    CutShort,
    #[error("the game's changes take more than the limit of {} MiB", MOST_BYTES >> 20)]
    TooLong,
    #[error("a round has more players than its map has spawns")]
    TooManyPlayers,
    #[error("there is no turn {wanted}: the last is {last}")]
    NoSuchTurn { wanted: usize, last: usize },
    #[error("player {0} was sent no state on that turn")]
    NothingSent(usize),
    #[error("--player is for Bomb: a turn of Filler has only one")]
    NoPlayerToChoose,
}

impl Fault {
    pub(crate) fn is_cut_short(&self) -> bool {
        matches!(self, Self::CutShort)
    }

    fn is_torn_line(&self) -> bool {
        matches!(
            self,
            Self::Filler(ReadError {
                problem: Problem::CutShort,
                ..
            }) | Self::Bomb(RecordError {
                fault: RecordFault::CutShort,
                ..
            })
        )
    }
}

pub(crate) struct Source {
    input: BufReader<Box<dyn Read + Send>>,
}

impl Source {
    pub fn new(input: Box<dyn Read + Send>) -> Self {
        Self {
            input: BufReader::with_capacity(64 * 1024, input),
        }
    }

    /// Hands over each frame as soon as it is known. If the game breaks off, a last one says so.
    pub fn read_frames(mut self, mut take: impl FnMut(Frame)) -> Result<(), Fault> {
        let (mut shown, mut bytes) = (Picture::default(), 0);
        let show = |picture: &Picture| {
            let frame = Frame::between(&shown, picture);
            bytes += frame.bytes();
            shown.apply(&frame);
            take(frame);
            if bytes > MOST_BYTES {
                Err(Fault::TooLong)
            } else {
                Ok(())
            }
        };
        let read = if self.is_bomb_record()? {
            bomb::pictures(self.input, show)
        } else {
            filler::pictures(self.input, show)
        };
        let Err(fault) = read else { return Ok(()) };
        if shown.cells.is_empty() {
            return Err(fault);
        }
        let fault = if fault.is_torn_line() {
            Fault::CutShort
        } else {
            fault
        };
        let mut last = Frame::between(&shown, &shown);
        last.moment.caption = plain_text::inert(format!("Stopped: {fault}"));
        take(last);
        Err(fault)
    }

    /// What a player was sent on a turn, counted from 1.
    pub fn sent(mut self, turn: usize, player: Option<usize>) -> Result<Vec<u8>, Fault> {
        match (self.is_bomb_record()?, player) {
            (true, _) => bomb::sent(self.input, turn, player.unwrap_or(0)),
            (false, None) => filler::sent(self.input, turn),
            (false, Some(_)) => Err(Fault::NoPlayerToChoose),
        }
    }

    fn is_bomb_record(&mut self) -> Result<bool, Fault> {
        if self.input.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
            self.input.consume("\u{feff}".len());
        }
        match self.input.fill_buf()? {
            [] => Err(Fault::Empty),
            start => Ok(start.trim_ascii_start().starts_with(b"{")),
        }
    }
}
