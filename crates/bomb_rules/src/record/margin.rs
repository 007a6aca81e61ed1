//! What a line of a record has beside its entry.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Entry, Incident};

/// What is no part of the game's rules. It rides on the first line written after it was known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Margin {
    /// The players' faults.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub incidents: Vec<Incident>,
    /// What launched bots have written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<Stderr>,
    /// On the end of a game: whether that was broken off, so that nobody has won it.
    #[serde(skip_serializing_if = "Not::not")]
    pub stopped: bool,
}

/// Some of a bot's stderr.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stderr {
    /// As in [`Incident::seat`].
    pub seat: usize,
    /// As in [`Incident::turn`].
    pub turn: u64,
    /// Without their newlines.
    pub lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Line<E, M> {
    #[serde(flatten)]
    pub entry: E,
    #[serde(flatten)]
    pub margin: M,
}

impl Margin {
    pub(super) fn made_inert(mut self) -> Self {
        let causes = self.incidents.iter_mut().map(|it| &mut it.cause);
        for text in causes.chain(self.stderr.iter_mut().flat_map(|it| &mut it.lines)) {
            *text = plain_text::inert(&*text);
        }
        self
    }
}

impl Entry {
    /// The entry's line with `margin` on it, and without its newline.
    pub fn line_with(&self, margin: &Margin) -> String {
        serde_json::to_string(&Line {
            entry: self,
            margin,
        })
        .expect("every key is a string")
    }
}
