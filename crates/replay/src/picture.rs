//! One moment of either game, as a spectator sees it. All its text is inert.

use std::fmt;

use grid_core::{Piece, Point, Size};
use serde::Serialize;

/// Names and sayings are cut to this many characters.
const LONGEST_TEXT: usize = 80;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Picture {
    pub setting: Setting,
    /// In reading order.
    pub cells: Vec<Cell>,
    pub cards: Vec<Card>,
    pub scores: Vec<u64>,
    pub moment: Moment,
}

/// What stays the same through a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Setting {
    pub game: &'static str,
    pub subtitle: String,
    pub rows: usize,
    pub cols: usize,
    pub players: usize,
    /// A speed that is pleasant to watch, in steps a second.
    pub pace: u32,
}

/// What is new in each picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Moment {
    /// The number of turns so far, as `--turn` counts them.
    pub turn: usize,
    pub caption: String,
    /// The piece that was dealt, and to whom.
    pub piece: Option<(Who, Piece)>,
}

/// A player's index.
pub(crate) type Who = u16;

/// Where several cells must share a spot on the screen, the later kind is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cell {
    #[default]
    Floor,
    Stone,
    Wall,
    Held(Who),
    /// Covered by the last move.
    Fresh(Who),
    /// Where an illegal move would have gone.
    Refused,
    Fallen(Who),
    Flame,
    /// With the ticks that it has left.
    Bomb(u8),
    Player(Who),
    PlayerOnBomb(Who),
}

/// What is said of a player beside the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Card {
    /// What stands for it on the board.
    pub badge: String,
    pub name: String,
    pub wins: Option<u32>,
    pub out: bool,
    /// Why it is out, or else what it last said.
    pub note: String,
}

impl Card {
    pub fn standing(&self, score: u64) -> String {
        match self.wins {
            Some(wins) => format!("{wins} won, {score}"),
            None => score.to_string(),
        }
    }
}

impl Picture {
    pub fn size(&self) -> Size {
        Size::new(self.setting.rows, self.setting.cols)
    }

    /// Sets those of `points` that are on the board.
    pub fn paint(&mut self, points: impl IntoIterator<Item = Point>, cell: Cell) {
        let size = self.size();
        for index in points.into_iter().filter_map(|point| size.index_of(point)) {
            self.cells[index] = cell;
        }
    }

    /// The cell as one character, for where there is no colour.
    pub fn symbol(&self, cell: Cell) -> char {
        match cell {
            Cell::Floor => '.',
            Cell::Stone => '#',
            Cell::Wall => '+',
            Cell::Held(who) | Cell::Player(who) | Cell::PlayerOnBomb(who) => self.initial(who),
            Cell::Fresh(who) => self.initial(who).to_ascii_lowercase(),
            Cell::Refused => '!',
            Cell::Fallen(_) => '_',
            Cell::Flame => '*',
            Cell::Bomb(_) => '@',
        }
    }

    fn initial(&self, who: Who) -> char {
        let badge = &self.cards[usize::from(who)].badge;
        badge.chars().next_back().unwrap_or('?')
    }
}

/// The board and the standings, as plain text.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.cells.is_empty() {
            return Ok(());
        }
        for row in self.cells.chunks(self.setting.cols) {
            writeln!(
                f,
                "{}",
                String::from_iter(row.iter().map(|&cell| self.symbol(cell)))
            )?;
        }
        for (card, &score) in self.cards.iter().zip(&self.scores) {
            write!(f, "{} {}: {}", card.badge, card.name, card.standing(score))?;
            match card.note.as_str() {
                "" => writeln!(f)?,
                note => writeln!(f, " ({note})")?,
            }
        }
        writeln!(f, "Turn {}. {}", self.moment.turn, self.moment.caption)
    }
}

/// Someone else's text, made inert and short. A path keeps its end, which tells the most.
pub(crate) fn shortened(text: impl AsRef<[u8]>) -> String {
    let text = plain_text::inert(text);
    let length = text.chars().count();
    if length <= LONGEST_TEXT {
        return text;
    }
    let kept = LONGEST_TEXT / 2 - 1;
    let (start, end) = (text.chars().take(kept), text.chars().skip(length - kept));
    start.chain(['…']).chain(end).collect()
}
