//! One game, judged.

use formats::Line;
use formats::analysis::{Heading, Move};
use serde_json::json;
use spectator::games::{Format, Wording};
use spectator::{Frame, Reel};

use super::annotate::annotate;
use super::judge::Judge;
use crate::error::Error;
use crate::source::Source;

pub(crate) struct Analysis {
    /// With the judge's chances, advice and events in them.
    pub frames: Vec<Frame>,
    pub(super) game: Format,
    pub(super) moves: Vec<Move>,
}

impl Analysis {
    /// Reads the game to its end, showing each frame to `witness`, and then waits for the judge
    /// under a progress bar with this `label`. A game that is cut short is judged, with a warning.
    pub fn of(
        source: Source,
        wording: &Wording,
        label: &str,
        mut witness: impl FnMut(&Frame),
    ) -> Result<Self, Error> {
        let (game, mut frames) = (source.game, Vec::new());
        let (judge, feed) = Judge::start(game)?;
        let read = source.tapped(feed).read_frames(wording, |frame| {
            witness(&frame);
            frames.push(frame);
        });
        read.or_else(Error::unless_cut_short)?;
        let moves = judge.verdict(label)?;
        annotate(game, &mut frames, &moves);
        Ok(Self {
            frames,
            game,
            moves,
        })
    }

    /// One line, with its newline.
    pub fn json(&self) -> String {
        let reel = self.reel();
        let picture = reel.picture();
        let players = picture
            .cards
            .iter()
            .map(|it| json!({"player": it.seat, "name": it.name}));
        let line = json!({
            "version": Heading::VERSION,
            "game": picture.setting.game.to_lowercase(),
            "players": Vec::from_iter(players),
            "moves": self.moves,
        });
        format!("{line}\n")
    }

    /// The game, wound to its end.
    pub(super) fn reel(&self) -> Reel {
        let mut reel =
            Reel::of(self.frames.iter().cloned()).expect("a game that was read has a frame");
        reel.seek(usize::MAX);
        reel
    }
}
