//! `--turn N --stderr`: what the bots wrote on one turn.

use spectator::games::{Fault, Wording};
use spectator::{Aside, Picture};

use crate::error::Error;
use crate::source::Source;

/// The text, and what was wrong with the game. Where several bots wrote, each line has its bot's name.
pub(crate) fn of_turn(
    source: Source,
    wording: &Wording,
    turn: usize,
    player: Option<usize>,
) -> (String, Result<(), Error>) {
    let (mut last, mut asides, file) =
        (Picture::default(), Vec::<Aside>::new(), source.file.clone());
    let read = source.read_frames(wording, |frame| {
        last.apply(&frame);
        asides.extend(
            frame
                .asides
                .into_iter()
                .filter(|it| it.turn == turn && player.is_none_or(|who| who == it.who)),
        );
    });
    let is_one_bots = asides.iter().all(|it| it.who == asides[0].who);
    let mut text = String::new();
    for aside in &asides {
        let name = last
            .cards
            .get(aside.who)
            .filter(|_| !is_one_bots)
            .map_or(String::new(), |card| format!("[{}] ", card.name));
        text.extend(aside.lines.iter().flat_map(|line| [&name, line, "\n"]));
    }
    match last.moment.turn {
        last if last < turn && read.is_ok() => (
            text,
            Err(Error::input(
                &file,
                Fault::NoSuchTurn { wanted: turn, last },
            )),
        ),
        _ => (text, read),
    }
}
