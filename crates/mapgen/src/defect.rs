//! The ways in which a fillit file can be invalid.

use std::str::FromStr;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::fillit::{MOST_PIECES, puzzle};
use crate::{Impossible, require};

/// A box of four lines, and the empty line after it.
const PIECE_BYTES: usize = 21;
const BOX_BYTES: usize = 20;
const ROW_BYTES: usize = 5;

/// One thing that is wrong with a puzzle file.
///
/// ```
/// let defect: mapgen::Defect = "no-last-newline".parse()?;
/// assert_eq!(defect.generate(1, None, 7)?.len(), 19);
/// # Ok::<(), mapgen::Impossible>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Defect {
    name: &'static str,
    description: &'static str,
    damage: Damage,
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    /// One piece is replaced by one of these, whose rows are joined by `/`.
    Piece(&'static [&'static str]),
    /// One empty line is replaced, newline and all.
    Separator(&'static str),
    /// A free cell is replaced by one of these.
    FreeCell(&'static [&'static str]),
    /// The newline of one row is replaced.
    RowEnd(&'static str),
    /// The whole text is changed.
    File(fn(&str) -> String),
    /// More pieces follow than there are letters.
    TooMany,
}

impl Defect {
    /// Every kind.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::new("empty", "no bytes at all", Damage::File(|_| String::new())),
        Self::new("only-newline", "a newline and nothing else", Damage::File(|_| "\n".into())),
        Self::new("bad-character", "a cell that is neither '.' nor '#'", Damage::FreeCell(&["x", "*", "0", ",", " "])),
        Self::new("nul-byte", "a NUL byte in place of a '.'", Damage::FreeCell(&["\0"])),
        Self::new("short-row", "a row of 3 cells", Damage::FreeCell(&[""])),
        Self::new("long-row", "a row of 5 cells", Damage::RowEnd(".\n")),
        Self::new("uneven-rows", "rows of 3 and 5 cells in one piece", Damage::Piece(&["##../##../.../.....", "###./.#../...../..."])),
        Self::new("trailing-blank", "a blank at the end of a row", Damage::RowEnd(" \n")),
        Self::new("missing-row", "a piece of 3 rows", Damage::Piece(&["##../##../....", ".#../###./...."])),
        Self::new("extra-row", "a piece of 5 rows", Damage::RowEnd("\n....\n")),
        Self::new("no-cells", "a piece with no '#'", Damage::Piece(&["..../..../..../...."])),
        Self::new("few-cells", "a piece of 3 '#'", Damage::Piece(&["###./..../..../....", "..../.##./.#../...."])),
        Self::new("many-cells", "a piece of 5 '#'", Damage::Piece(&["####/#.../..../....", ".#../###./.#../....", "##../.#../.##./...."])),
        Self::new("stray-cell", "a good piece with a fifth '#' apart from it", Damage::Piece(&["##../##../..../...#", "####/..../..../.#.."])),
        Self::new("disjoint", "a piece with one '#' apart from the other three", Damage::Piece(&["###./..../..#./....", "#.../..../.##./.#.."])),
        Self::new("two-pairs", "a piece made of two pairs of '#' that do not touch", Damage::Piece(&["##../..../##../....", "#.#./#.#./..../...."])),
        Self::new("diagonal", "a piece whose '#' are joined only by a corner", Damage::Piece(&["##../..##/..../....", "#.../.#../.#../.#.."])),
        Self::new("wrapped", "a piece that runs off the end of a row into the next", Damage::Piece(&["..##/##../..../....", "..../.###/#.../...."])),
        Self::new("no-separator", "no empty line between two pieces", Damage::Separator("")),
        Self::new("double-separator", "two empty lines between two pieces", Damage::Separator("\n\n")),
        Self::new("bad-separator", "a '.' in place of the empty line's newline", Damage::Separator(".")),
        Self::new("leading-empty-line", "an empty line before the first piece", Damage::File(|text| format!("\n{text}"))),
        Self::new("trailing-empty-line", "an empty line after the last piece", Damage::File(|text| format!("{text}\n"))),
        Self::new("trailing-text", "text after the last piece", Damage::File(|text| format!("{text}\nend\n"))),
        Self::new("no-last-newline", "no newline after the last row", Damage::File(|text| text.trim_end().into())),
        Self::new("crlf", "Windows line ends (CRLF)", Damage::File(|text| text.replace('\n', "\r\n"))),
        Self::new("too-many-pieces", "27 pieces", Damage::TooMany),
    ];

    const fn new(name: &'static str, description: &'static str, damage: Damage) -> Self {
        Self {
            name,
            description,
            damage,
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What such a file has, in words.
    pub fn description(self) -> &'static str {
        self.description
    }

    /// The [puzzle](crate::Recipe::Fillit) of this seed, with the defect in a random place.
    /// A defect that needs more pieces gets them.
    pub fn generate(
        self,
        pieces: usize,
        shapes: Option<usize>,
        seed: u64,
    ) -> Result<String, Impossible> {
        require("--pieces", pieces, 1..=MOST_PIECES)?;
        let pieces = match self.damage {
            Damage::Separator(_) => pieces.max(2),
            Damage::TooMany => MOST_PIECES,
            _ => pieces,
        };
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut text = puzzle(pieces, shapes, random)?;
        let start = PIECE_BYTES * random.random_range(0..pieces);
        let (spot, bad) = match self.damage {
            Damage::File(change) => return Ok(change(&text)),
            Damage::TooMany => return Ok(format!("{text}\n{}", &text[start..][..BOX_BYTES])),
            Damage::Piece(pictures) => (
                start..start + BOX_BYTES,
                pick(pictures, random).replace('/', "\n") + "\n",
            ),
            Damage::Separator(bad) => {
                let at = start.max(PIECE_BYTES) - 1;
                (at..at + 1, bad.into())
            }
            Damage::FreeCell(marks) => {
                let free = (start..start + BOX_BYTES).filter(|&at| text.as_bytes()[at] == b'.');
                let at = pick(&Vec::from_iter(free), random);
                (at..at + 1, pick(marks, random).into())
            }
            Damage::RowEnd(bad) => {
                let end = start + ROW_BYTES * random.random_range(1..=4);
                (end - 1..end, bad.into())
            }
        };
        text.replace_range(spot, &bad);
        Ok(text)
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut impl Rng) -> T {
    *choices.choose(random).expect("there is a choice")
}

impl FromStr for Defect {
    type Err = Impossible;

    fn from_str(name: &str) -> Result<Self, Impossible> {
        let found = Self::ALL.iter().find(|defect| defect.name == name);
        found.copied().ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|defect| defect.name));
            Impossible(format!("the kinds are {}", names.join(", ")))
        })
    }
}
