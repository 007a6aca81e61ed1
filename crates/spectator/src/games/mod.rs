//! One adapter for each game, which turns what its referee writes into [`Frame`]s.

pub mod bomb;
mod fault;
pub mod filler;
mod origin;
mod wording;

use std::io::BufRead;

use formats::Game;

use crate::cell::Cell;
use crate::frame::Frame;
use crate::picture::{Moment, Setting, Who};
pub use fault::Fault;
use fault::MOST_BYTES;
pub use origin::Origin;
pub use wording::{Audience, Wording};

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A transcript of either school.
    Filler,
    /// A record.
    Bomb,
}

impl Format {
    /// A game that is written this way. Those that share a format share a judge too.
    pub fn game(self) -> Game {
        match self {
            Self::Filler => Game::Filler,
            Self::Bomb => Game::Bomb,
        }
    }

    /// Looks at the start of `input`, which stays unread.
    pub fn recognise(input: &mut impl BufRead) -> Result<Self, Fault> {
        match input.fill_buf()? {
            [] => Err(Fault::Empty),
            start if start.trim_ascii_start().starts_with(b"{") => Ok(Self::Bomb),
            _ => Ok(Self::Filler),
        }
    }

    /// Hands over each frame as soon as it is known. If the game breaks off, a last one says so.
    pub fn read_frames(
        self,
        input: impl BufRead,
        wording: &Wording,
        take: impl FnMut(Frame),
    ) -> Result<(), Fault> {
        self.read_with_origin(input, wording, &mut Origin::default(), take)
    }

    /// The same, and it notes in `origin` what it learns of that on the way.
    pub fn read_with_origin(
        self,
        input: impl BufRead,
        wording: &Wording,
        origin: &mut Origin,
        mut take: impl FnMut(Frame),
    ) -> Result<(), Fault> {
        let (mut last, mut bytes) = (None::<Moment>, 0);
        let show = |frame: Frame| {
            bytes += frame.bytes();
            last = Some(frame.moment.clone());
            take(frame);
            (bytes <= MOST_BYTES).then_some(()).ok_or(Fault::TooLong)
        };
        let read = match self {
            Self::Filler => filler::frames(input, wording, origin, show),
            Self::Bomb => bomb::frames(input, wording, origin, show),
        };
        let Err(fault) = read else { return Ok(()) };
        let Some(mut moment) = last else {
            return Err(fault);
        };
        let fault = fault.forgiving_a_torn_line();
        moment.caption = plain_text::inert(format!("Stopped: {fault}"));
        (moment.banner, moment.is_last) = (None, true);
        take(Frame::still(moment));
        Err(fault)
    }

    /// Marks on `moment` where `moves`, as the protocol spells them, would have led a player from
    /// the moment `before`.
    pub fn mark_better(
        self,
        setting: &Setting,
        before: &Moment,
        moment: &mut Moment,
        who: Who,
        moves: &[String],
    ) {
        let cells = match self {
            Self::Filler => filler::covered_by(setting, moment, moves),
            Self::Bomb => bomb::path(before, who, moves),
        };
        (moment.marks).paint(setting.size(), cells.unwrap_or_default(), Cell::Better);
    }

    /// What a player was sent on a turn, counted from 1.
    pub fn sent(
        self,
        input: impl BufRead,
        turn: usize,
        player: Option<usize>,
    ) -> Result<Vec<u8>, Fault> {
        match (self, player) {
            (Self::Bomb, _) => bomb::sent(input, turn, player.unwrap_or(0)),
            (Self::Filler, None) => filler::sent(input, turn),
            (Self::Filler, Some(_)) => Err(Fault::NoPlayerToChoose),
        }
    }
}
