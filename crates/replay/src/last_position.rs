//! What a pipe gets: the last board and the scores, in words that scripts rely on.

use spectator::Picture;
use spectator::games::{Audience, Wording};

use crate::error::Error;
use crate::source::Source;

/// The text, and what was wrong with the game.
pub(crate) fn read(source: Source, mut wording: Wording) -> (String, Result<(), Error>) {
    wording.audience = Audience::Scripts;
    let mut last = Picture::default();
    let read = source.read_frames(&wording, |frame| last.apply(&frame));
    (describe(&last), read)
}

fn describe(picture: &Picture) -> String {
    if picture.cells.is_empty() {
        return String::new();
    }
    let mut text = picture.to_string();
    for (id, (card, score)) in picture.cards.iter().zip(&picture.scores).enumerate() {
        text += &match card.wins {
            Some(wins) => format!("{id} {}: {wins} won, {score}", card.name),
            None => format!("{} {}: {score}", card.badge, card.name),
        };
        text += &match card.note.as_str() {
            "" => "\n".to_owned(),
            note => format!(" ({note})\n"),
        };
    }
    text + &format!("Turn {}. {}\n", picture.moment.turn, picture.moment.caption)
}
