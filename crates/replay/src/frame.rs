//! The difference between two pictures, which is all that is stored of a game.

use crate::picture::{Card, Cell, Moment, Picture, Setting};

/// New values, each with its index.
pub(crate) type Changes<T> = Vec<(u32, T)>;

#[derive(Debug)]
pub(crate) struct Frame {
    /// A new setting starts from a blank picture.
    pub setting: Option<Setting>,
    pub cells: Changes<Cell>,
    pub cards: Changes<Card>,
    pub scores: Changes<u64>,
    pub moment: Moment,
}

impl Frame {
    pub fn between(old: &Picture, new: &Picture) -> Self {
        let setting = (old.setting != new.setting).then(|| new.setting.clone());
        let blank = setting.clone().map(Picture::blank);
        let old = blank.as_ref().unwrap_or(old);
        Self {
            setting,
            cells: changes(&old.cells, &new.cells),
            cards: changes(&old.cards, &new.cards),
            scores: changes(&old.scores, &new.scores),
            moment: new.moment.clone(),
        }
    }

    /// About how much memory it takes, here or in a page.
    pub fn bytes(&self) -> usize {
        let stars = self
            .moment
            .piece
            .iter()
            .map(|(_, piece)| piece.cells().len());
        let small = self.cells.len() + self.scores.len() + stars.sum::<usize>();
        12 * small + 300 * (1 + self.cards.len())
    }
}

impl Picture {
    pub fn blank(setting: Setting) -> Self {
        Self {
            cells: vec![Cell::Floor; setting.rows * setting.cols],
            cards: vec![Card::default(); setting.players],
            scores: vec![0; setting.players],
            moment: Moment::default(),
            setting,
        }
    }

    pub fn apply(&mut self, frame: &Frame) {
        if let Some(setting) = &frame.setting {
            *self = Self::blank(setting.clone());
        }
        update(&mut self.cells, &frame.cells);
        update(&mut self.cards, &frame.cards);
        update(&mut self.scores, &frame.scores);
        self.moment.clone_from(&frame.moment);
    }
}

fn changes<T: Clone + PartialEq>(old: &[T], new: &[T]) -> Changes<T> {
    let pairs = (0..).zip(old.iter().zip(new));
    let changed = pairs.filter(|(_, (old, new))| old != new);
    changed
        .map(|(index, (_, new))| (index, new.clone()))
        .collect()
}

fn update<T: Clone>(values: &mut [T], changes: &Changes<T>) {
    for (index, value) in changes {
        values[*index as usize].clone_from(value);
    }
}
