//! One moment of any game, as a spectator sees it. All its text is inert.

use std::fmt;

use grid_core::{Direction, Piece, Point, Size};
use serde::Serialize;

use crate::cell::Cell;
use crate::patch::Patch;

/// An index into a picture's cards. It stays with a player through the game.
pub type Who = usize;

/// The board, the players, and what is happening.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// What stays the same through a game.
    pub setting: Setting,
    /// What lasts of the board, in reading order.
    pub cells: Vec<Cell>,
    /// Everyone who has played so far.
    pub cards: Vec<Card>,
    /// One for each card.
    pub scores: Vec<u64>,
    /// What is new in each picture.
    pub moment: Moment,
}

/// What stays the same through a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    /// The game's name.
    pub game: &'static str,
    /// The map's name, or whatever the user calls this game. It may be empty.
    pub title: String,
    /// The size, and the seed if it is known.
    pub subtitle: String,
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// A speed that is pleasant to watch, in steps a second.
    pub pace: u32,
    /// What a score counts.
    pub unit: &'static str,
    /// Whether the players fight for ground, and not on it.
    pub territorial: bool,
    /// Whether the protocol names a cell by its column first.
    pub column_first: bool,
}

/// What is said of a player beside the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Card {
    /// It chooses the colour.
    pub seat: usize,
    /// What stands for the player on the board.
    pub badge: char,
    /// Its name, or its command.
    pub name: String,
    /// The rounds that it has won, in a game of rounds.
    pub wins: Option<u32>,
    /// The number of players who did better, once the game is over.
    pub rank: Option<usize>,
    /// Whether it has stopped playing, for this round or for good.
    pub out: bool,
    /// Why it is out, or else what it last said.
    pub note: String,
}

/// What is new in each picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// The number of turns so far, as `replay --turn` counts them.
    pub turn: usize,
    /// The round, from 1, in a game of rounds.
    pub round: u32,
    /// One line on what is happening.
    pub caption: String,
    /// A result, which a viewer should be given time to read.
    pub banner: Option<Banner>,
    /// Whether the game is over.
    pub is_last: bool,
    /// Whether sudden death has begun.
    pub alarm: bool,
    /// The ticks until it does.
    pub countdown: Option<u32>,
    /// Cells that look different for this moment only. Later entries cover earlier ones.
    pub marks: Patch,
    /// The players who stand or lie on the board.
    pub figures: Vec<Figure>,
    /// The bombs that have yet to go off.
    pub bombs: Vec<Bomb>,
    /// The piece of this turn.
    pub dealt: Option<Dealt>,
    /// Each card's chance to win, in an analysed game.
    pub chances: Vec<f32>,
    /// Whether those chances leave no doubt from here on.
    pub is_decided: bool,
    /// What a judge has to say of this turn.
    pub advice: String,
}

/// The result of a round or a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Banner {
    /// The winner, if there is one.
    pub who: Option<Who>,
    /// The result in words.
    pub text: String,
}

/// A player on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// Whose it is.
    pub who: Who,
    /// Where it stands, or where it fell.
    pub at: Point,
    /// The way that it last tried to go.
    pub heading: Option<Direction>,
    /// Whether it is dead.
    pub fallen: bool,
    /// Whose bomb killed it, if that was another player's.
    pub killer: Option<Who>,
}

/// A bomb on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bomb {
    /// Where it lies.
    pub at: Point,
    /// The ticks that it has left.
    pub fuse: u8,
    /// Who laid it, unless sudden death did.
    pub owner: Option<Who>,
}

/// A piece in a player's hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Dealt {
    /// The piece's box.
    pub size: Size,
    /// Its cells within the box, in the player's colour.
    pub stars: Patch,
}

impl Dealt {
    /// `piece` in the colour of `seat`.
    pub fn new(seat: u8, piece: &Piece) -> Self {
        let size = piece.size();
        let mut stars = Patch::new(size);
        stars.paint(size, piece.cells().iter().copied(), Cell::Held(seat));
        Self { size, stars }
    }

    /// The cells that it covers when the corner of its box is at `corner`.
    pub fn points_at(&self, corner: Point) -> impl Iterator<Item = Point> {
        let cols = self.size.cols;
        self.stars.iter().map(move |(index, _)| {
            Point::new(
                corner.row.saturating_add((index / cols) as i32),
                corner.col.saturating_add((index % cols) as i32),
            )
        })
    }
}

impl Setting {
    /// The board's extent.
    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }
}

impl Picture {
    /// An empty floor, with nobody on it.
    pub fn blank(setting: Setting) -> Self {
        Self {
            cells: vec![Cell::Floor; setting.size().area()],
            setting,
            ..Self::default()
        }
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.setting.size()
    }

    /// A player's name, with its badge where another has the same.
    pub fn name(&self, who: Who) -> String {
        let Card { name, badge, .. } = &self.cards[who];
        match self.cards.iter().filter(|it| it.name == *name).count() {
            1 => name.clone(),
            _ => format!("{name} ({badge})"),
        }
    }

    /// Sets those of `points` that are on the board.
    pub fn paint(&mut self, points: impl IntoIterator<Item = Point>, cell: Cell) {
        let size = self.size();
        for index in points.into_iter().filter_map(|point| size.index_of(point)) {
            self.cells[index] = cell;
        }
    }

    /// A picture of the piece of this turn, to be drawn like any board.
    pub fn piece(&self) -> Option<Self> {
        let Dealt { size, stars } = self.moment.dealt.as_ref()?;
        let mut piece = Self::blank(Setting {
            rows: size.rows,
            cols: size.cols,
            ..self.setting.clone()
        });
        stars.lay_over(&mut piece.cells);
        piece.cards.clone_from(&self.cards);
        Some(piece)
    }

    /// The cells with this moment's marks over them.
    pub fn marked_cells(&self) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        self.moment.marks.lay_over(&mut cells);
        cells
    }

    /// The cell as one character, for where there is no colour.
    pub fn symbol(&self, cell: Cell) -> char {
        let badge = |seat: u8| self.cards.get(usize::from(seat)).map_or('?', |c| c.badge);
        match cell {
            Cell::Floor | Cell::Grass | Cell::Danger | Cell::Reach(_) => '.',
            Cell::Stone => '#',
            Cell::Wall => '+',
            Cell::Held(seat) => badge(seat),
            Cell::Fresh(seat) => match badge(seat) {
                '@' => 'a',
                '$' => 's',
                letter => letter.to_ascii_lowercase(),
            },
            Cell::Better => '=',
            Cell::Refused => '!',
            Cell::Flame => '*',
        }
    }
}

/// The board as plain text.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.marked_cells();
        let mut symbols: Vec<char> = cells.iter().map(|&cell| self.symbol(cell)).collect();
        let Moment { figures, bombs, .. } = &self.moment;
        let fallen = figures.iter().filter(|it| it.fallen).map(|it| (it.at, '_'));
        for (at, symbol) in fallen.chain(bombs.iter().map(|bomb| (bomb.at, '@'))) {
            if let Some(index) = self
                .size()
                .index_of(at)
                .filter(|&i| cells[i] != Cell::Flame)
            {
                symbols[index] = symbol;
            }
        }
        for figure in figures.iter().filter(|figure| !figure.fallen) {
            if let Some(index) = self.size().index_of(figure.at) {
                symbols[index] = self.cards[figure.who].badge;
            }
        }
        (symbols.chunks(self.setting.cols.max(1)))
            .try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}
