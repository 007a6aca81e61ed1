//! A game as one web page, which needs nothing else.

use serde::Serialize;

use crate::frame::{Changes, Frame};
use crate::picture::{Card, Cell, Setting, Who};

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Each comes after the modules that it imports.
const MODULES: [&str; 4] = [
    include_str!("page/reel.js"),
    include_str!("page/board.js"),
    include_str!("page/graph.js"),
    include_str!("page/player.js"),
];

#[derive(Default)]
pub(crate) struct Page {
    /// JSON objects, parted by commas.
    frames: String,
}

/// A frame as reel.js reads it.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    setting: &'a Option<Setting>,
    /// An index and a [code](code), by turns.
    cells: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cards: &'a Changes<Card>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: &'a Changes<u64>,
    turn: usize,
    caption: &'a str,
    /// Its owner, its rows, its columns and the index of each star.
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<(Who, usize, usize, Vec<usize>)>,
}

impl Page {
    pub fn add(&mut self, frame: &Frame) {
        let piece = frame.moment.piece.as_ref().map(|(who, piece)| {
            let size = piece.size();
            let stars = piece.cells().iter().filter_map(|&star| size.index_of(star));
            (*who, size.rows, size.cols, stars.collect())
        });
        let json = Json {
            setting: &frame.setting,
            cells: frame
                .cells
                .iter()
                .flat_map(|&(index, cell)| [index, code(cell)])
                .collect(),
            cards: &frame.cards,
            scores: &frame.scores,
            turn: frame.moment.turn,
            caption: &frame.moment.caption,
            piece,
        };
        if !self.frames.is_empty() {
            self.frames.push_str(",\n");
        }
        // With no `<` left in it, no name can close the element that holds the game.
        let json = serde_json::to_string(&json).expect("a frame is plain data");
        self.frames.push_str(&json.replace('<', r"\u003c"));
    }

    /// `None` if there is nothing to show.
    pub fn into_html(self) -> Option<String> {
        // The game goes in last, so that its text is never searched for a placeholder.
        let shell = TEMPLATE
            .replace("/* page.css */", STYLE)
            .replace("/* the modules */", &script());
        (!self.frames.is_empty()).then(|| shell.replace(r#""the frames""#, &self.frames))
    }
}

/// The modules as one, which has no need to import from itself.
fn script() -> String {
    let lines = MODULES
        .iter()
        .flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// The kind in the low four bits, as reel.js numbers them, and the player or the fuse above.
fn code(cell: Cell) -> u32 {
    let (kind, value) = match cell {
        Cell::Floor => (0, 0),
        Cell::Stone => (1, 0),
        Cell::Wall => (2, 0),
        Cell::Held(who) => (3, who),
        Cell::Fresh(who) => (4, who),
        Cell::Refused => (5, 0),
        Cell::Fallen(who) => (6, who),
        Cell::Flame => (7, 0),
        Cell::Bomb(ticks) => (8, ticks.into()),
        Cell::Player(who) => (9, who),
        Cell::PlayerOnBomb(who) => (10, who),
    };
    kind | u32::from(value) << 4
}
