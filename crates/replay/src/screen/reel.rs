//! A game's frames, and the picture at one of them.

use crate::frame::Frame;
use crate::picture::Picture;

pub struct Reel {
    /// Never empty.
    frames: Vec<Frame>,
    position: usize,
    picture: Picture,
    /// Whether more frames may come.
    pub is_growing: bool,
}

impl Reel {
    pub fn new(first: Frame) -> Self {
        let mut picture = Picture::default();
        picture.apply(&first);
        Self {
            frames: vec![first],
            position: 0,
            picture,
            is_growing: true,
        }
    }

    pub fn push(&mut self, frame: Frame) {
        self.frames.push(frame);
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn end(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn last_turn(&self) -> usize {
        self.frames[self.end()].moment.turn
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
            self.picture.apply(frame);
        }
        self.position = position;
    }

    pub fn seek_turn(&mut self, turn: usize) {
        self.seek(
            self.frames
                .partition_point(|frame| frame.moment.turn < turn),
        );
    }
}
