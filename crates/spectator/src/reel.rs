//! A game's frames and events, and the picture at one of them.

use std::collections::BTreeMap;

use crate::aside::Aside;
use crate::frame::{Event, Frame};
use crate::picture::Picture;

/// An event, and the frame that shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    /// The frame's index.
    pub position: usize,
    /// What happened.
    pub event: Event,
}

/// A game that can be wound both ways while it grows.
#[derive(Debug)]
pub struct Reel {
    /// Never empty.
    frames: Vec<Frame>,
    events: Vec<Timed>,
    /// By turn.
    asides: BTreeMap<usize, Vec<Aside>>,
    position: usize,
    picture: Picture,
}

impl Reel {
    /// A reel at its `first` frame.
    pub fn new(first: Frame) -> Self {
        let mut reel = Self {
            frames: Vec::new(),
            events: Vec::new(),
            asides: BTreeMap::new(),
            position: 0,
            picture: Picture::default(),
        };
        reel.picture.apply(&first);
        reel.push(first);
        reel
    }

    /// A reel of all `frames`, if there are any.
    pub fn of(frames: impl IntoIterator<Item = Frame>) -> Option<Self> {
        let mut frames = frames.into_iter();
        let mut reel = Self::new(frames.next()?);
        frames.for_each(|frame| reel.push(frame));
        Some(reel)
    }

    /// Adds a frame at the end.
    pub fn push(&mut self, mut frame: Frame) {
        let (events, turn) = (std::mem::take(&mut frame.events), frame.moment.turn);
        for aside in std::mem::take(&mut frame.asides) {
            self.asides.entry(aside.turn).or_default().push(aside);
        }
        self.frames.push(frame);
        for event in events {
            let is_amended =
                |old: &Timed| (old.event.kind, old.event.who) == (event.kind, event.who);
            if event.amends
                && let Some(old) = self.events.iter().rposition(is_amended)
            {
                self.events.remove(old);
            }
            let position = if event.turn == turn {
                self.end()
            } else {
                self.position_of(event.turn)
            };
            let place = self.events.partition_point(|old| old.position <= position);
            self.events.insert(place, Timed { position, event });
        }
    }

    /// The picture at the present position.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// What the bots wrote on the turn on show.
    pub fn asides(&self) -> &[Aside] {
        self.asides
            .get(&self.picture.moment.turn)
            .map_or(&[], Vec::as_slice)
    }

    /// The picture at `position`, which is no later than the [end](Self::end).
    pub fn picture_at(&self, position: usize) -> Picture {
        let mut picture = Picture::default();
        (self.frames[..position].iter()).for_each(|frame| picture.apply_lasting(frame));
        picture.apply(&self.frames[position]);
        picture
    }

    /// All the events so far, in the order in which they happened.
    pub fn events(&self) -> &[Timed] {
        &self.events
    }

    /// The index of the frame on show.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The index of the last frame.
    pub fn end(&self) -> usize {
        self.frames.len() - 1
    }

    /// The frames, without their events.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The first frame of `turn`, or the last frame if there is no such turn yet.
    pub fn position_of(&self, turn: usize) -> usize {
        let before = self.frames.partition_point(|it| it.moment.turn < turn);
        before.min(self.end())
    }

    /// Going back plays the game again from its start, which takes far less than a key's repeat.
    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.end());
        let first = if position < self.position {
            0
        } else {
            self.position + 1
        };
        for frame in &self.frames[first..position + 1] {
            self.picture.apply_lasting(frame);
        }
        (self.picture.moment).clone_from(&self.frames[position].moment);
        self.position = position;
    }
}
