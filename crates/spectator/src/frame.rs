//! The difference between two pictures, which is all that is stored of a game.

use serde::Serialize;

use crate::aside::Aside;
use crate::patch::Patch;
use crate::picture::{Card, Moment, Picture, Setting, Who};

/// New values, each with its index. An index past the end adds a value.
pub type Changes<T> = Vec<(usize, T)>;

/// What leads from one picture to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// A new setting starts from a blank picture. A game's first frame has one.
    pub setting: Option<Box<Setting>>,
    /// The cells that change for good.
    pub cells: Patch,
    /// The cards that change.
    pub cards: Changes<Card>,
    /// The scores that change.
    pub scores: Changes<u64>,
    /// It replaces the one before.
    pub moment: Moment,
    /// What became known with this frame.
    pub events: Vec<Event>,
    /// The bots' stderr that did.
    pub asides: Vec<Aside>,
}

/// Something that a viewer may want to go back to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// When it happened, which can be before it was known.
    pub turn: usize,
    /// What sort of thing it was.
    pub kind: EventKind,
    /// Whom it concerns most.
    pub who: Option<Who>,
    /// A sentence without its full stop.
    pub text: String,
    /// Whether it only corrects the player's last event of this kind.
    pub amends: bool,
}

/// What sort of thing an [`Event`] was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// A player went out in the ordinary way.
    Out,
    /// A player broke the rules, crashed or was late.
    Fault,
    /// A player was killed.
    Death,
    /// A player left.
    Left,
    /// A round or the game was decided.
    Result,
    /// A judge found a bad move.
    Mistake,
    /// A judge found that the game was lost over several moves, of which this is the first.
    Slide,
    /// A judge found bad luck.
    Luck,
}

impl Event {
    /// A new event, which amends none.
    pub fn new(turn: usize, kind: EventKind, who: Option<Who>, text: String) -> Self {
        Self {
            turn,
            kind,
            who,
            text,
            amends: false,
        }
    }
}

impl Frame {
    /// The first frame of a game, which shows `picture` whatever came before.
    pub fn opening(picture: &Picture) -> Self {
        Self {
            setting: Some(Box::new(picture.setting.clone())),
            ..Self::between(&Picture::blank(picture.setting.clone()), picture)
        }
    }

    /// What leads from `old` to `new`, which have one setting.
    pub fn between(old: &Picture, new: &Picture) -> Self {
        let mut cells = Patch::new(new.size());
        for (index, cell) in changes(&old.cells, &new.cells) {
            cells.push(index, cell);
        }
        Self {
            cells,
            cards: changes(&old.cards, &new.cards),
            scores: changes(&old.scores, &new.scores),
            ..Self::still(new.moment.clone())
        }
    }

    /// A frame that changes nothing but the moment.
    pub fn still(moment: Moment) -> Self {
        Self {
            moment,
            ..Self::default()
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const WITH_TEXT: usize = 200;
        let Moment {
            marks,
            figures,
            bombs,
            dealt,
            ..
        } = &self.moment;
        let patches = [&self.cells, marks].into_iter();
        let patches = patches.chain(dealt.iter().map(|dealt| &dealt.stars));
        size_of::<Self>()
            + patches.map(Patch::bytes).sum::<usize>()
            + size_of_val(&figures[..])
            + self.asides.iter().map(Aside::bytes).sum::<usize>()
            + size_of_val(&bombs[..])
            + size_of_val(&self.scores[..])
            + WITH_TEXT * (self.cards.len() + self.events.len())
    }
}

impl Picture {
    /// Moves on by one frame.
    pub fn apply(&mut self, frame: &Frame) {
        self.apply_lasting(frame);
        self.moment.clone_from(&frame.moment);
    }

    /// Applies all but the moment, which a later frame would replace.
    pub(crate) fn apply_lasting(&mut self, frame: &Frame) {
        if let Some(setting) = &frame.setting {
            *self = Self::blank(Setting::clone(setting));
        }
        frame.cells.lay_over(&mut self.cells);
        update(&mut self.cards, &frame.cards);
        update(&mut self.scores, &frame.scores);
    }
}

pub(crate) fn changes<T: Clone + PartialEq>(old: &[T], new: &[T]) -> Changes<T> {
    let values = new.iter().enumerate();
    let changed = values.filter(|&(index, value)| old.get(index) != Some(value));
    changed.map(|(index, new)| (index, new.clone())).collect()
}

fn update<T: Clone>(values: &mut Vec<T>, changes: &Changes<T>) {
    for (index, value) in changes {
        match values.get_mut(*index) {
            Some(old) => old.clone_from(value),
            None => values.push(value.clone()),
        }
    }
}
