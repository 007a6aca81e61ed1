//! What a bot wrote to stderr on one turn, and what those lines draw on the board.

use grid_core::Point;
use serde::Serialize;

use crate::picture::Who;

const LONGEST_LABEL: usize = 12;

/// Some of one bot's stderr.
#[derive(Clone, Debug, PartialEq)]
pub struct Aside {
    /// When it was written, which can be before it was known.
    pub turn: usize,
    /// By whom.
    pub who: Who,
    /// All its lines, those that draw too.
    pub lines: Vec<String>,
    /// Those that draw nothing.
    pub words: Vec<String>,
    /// What the others draw.
    pub shapes: Vec<Shape>,
}

/// What one line draws. A cell is its row and its column.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// `@mark CELL...`
    Mark(Vec<[i32; 2]>),
    /// `@path CELL CELL...`
    Path(Vec<[i32; 2]>),
    /// `@label CELL TEXT`
    Label([i32; 2], String),
    /// `@heat CELL NUMBER...`, for that cell and those to its right.
    Heat([i32; 2], Vec<Option<f64>>),
}

impl Aside {
    /// A line that only looks like a drawing is left among the words, where its author will see it.
    pub(crate) fn new(turn: usize, who: Who, lines: Vec<String>, column_first: bool) -> Self {
        let (mut words, mut shapes) = (Vec::new(), Vec::new());
        for line in &lines {
            match Shape::parse(line, column_first) {
                Some(shape) => shapes.push(shape),
                None => words.push(line.clone()),
            }
        }
        Self {
            turn,
            who,
            lines,
            words,
            shapes,
        }
    }

    /// The cells of its marks, paths and labels, which is all that a terminal can show.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let cells = self.shapes.iter().flat_map(|shape| match shape {
            Shape::Mark(cells) | Shape::Path(cells) => cells,
            Shape::Label(cell, _) => std::slice::from_ref(cell),
            Shape::Heat(..) => &[],
        });
        cells.map(|&[row, col]| Point::new(row, col))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lines
            .iter()
            .map(|line| 4 * line.len() + 2 * size_of::<String>())
            .sum()
    }
}

impl Shape {
    /// A cell is two numbers, in the order of the game's protocol.
    fn parse(line: &str, column_first: bool) -> Option<Self> {
        let mut words = line.strip_prefix('@')?.split_whitespace();
        let (kind, words) = (words.next()?, Vec::from_iter(words));
        let cell = |pair: &[&str]| {
            let [first, second] = [pair.first()?.parse().ok()?, pair.get(1)?.parse().ok()?];
            Some(if column_first {
                [second, first]
            } else {
                [first, second]
            })
        };
        let (first, rest) = (cell(&words)?, &words[2..]);
        let cells = || words.chunks(2).map(cell).collect::<Option<_>>();
        Some(match kind {
            "mark" => Self::Mark(cells()?),
            "path" => Self::Path(cells()?),
            "label" => Self::Label(first, rest.join(" ").chars().take(LONGEST_LABEL).collect()),
            "heat" => Self::Heat(
                first,
                rest.iter()
                    .map(|word| word.parse().ok().filter(|n: &f64| n.is_finite()))
                    .collect(),
            ),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_cell_is_named_as_in_the_protocol_and_a_slip_stays_a_word() {
        let lines = [
            "@mark 1 2 3 4",
            "@heat 0 5 .5 . -2",
            "@label 1 2 a b",
            "@path 1 2 3",
            "@home 1 2",
        ];
        let aside = Aside::new(1, 0, lines.map(String::from).into(), true);
        let heat = Shape::Heat([5, 0], vec![Some(0.5), None, Some(-2.0)]);
        assert_eq!(
            aside.shapes,
            [
                Shape::Mark(vec![[2, 1], [4, 3]]),
                heat,
                Shape::Label([2, 1], "a b".into())
            ]
        );
        assert_eq!(aside.words, lines[3..]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_line_is_a_shape_or_a_word(line in "@(mark|path|label|heat)?( -?[0-9]{0,11}| nan| é){0,5}") {
            let aside = Aside::new(1, 0, vec![line], false);
            prop_assert_eq!(aside.shapes.len() + aside.words.len(), 1);
        }
    }
}
