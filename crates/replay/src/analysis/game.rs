//! One game, judged.

use std::collections::{BTreeMap, BTreeSet};

use formats::Line;
use formats::analysis::{Heading, Move};
use serde_json::json;
use spectator::games::{Format, Origin, Wording};
use spectator::{Frame, Picture, Reel, Who};

use super::annotate::{annotate, name_killers};
use super::blame::Blame;
use super::chances::add_chances;
use super::judge::Judge;
use crate::error::Error;
use crate::source::Source;

/// In a game that is cut short, a player with less chance than this counts as having lost.
const HOPELESS: f32 = 0.1;

pub(crate) struct Analysis {
    /// With the judge's chances, advice and events in them.
    pub frames: Vec<Frame>,
    pub(super) game: Format,
    pub(super) origin: Origin,
    /// In the order of their turns.
    pub(super) moves: Vec<Move>,
    /// The seats of those who lost.
    pub(super) losers: BTreeSet<usize>,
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
        let (game, mut frames, mut origin) = (source.game, Vec::new(), Origin::default());
        let (judge, feed) = Judge::start(game)?;
        let read = source
            .tapped(feed)
            .read_with_origin(wording, &mut origin, |frame| {
                witness(&frame);
                frames.push(frame);
            });
        read.or_else(Error::unless_cut_short)?;
        let mut moves = judge.verdict(label)?;
        moves.sort_by_key(|judged| judged.turn);
        name_killers(&frames, &mut moves);
        add_chances(&mut frames, &moves);
        let losers = losers(&frames);
        annotate(game, &mut frames, &moves, &blames(game, &moves, &losers));
        Ok(Self {
            frames,
            game,
            origin,
            moves,
            losers,
        })
    }

    /// For each seat that was judged.
    pub(super) fn blames(&self) -> BTreeMap<usize, Blame<'_>> {
        blames(self.game, &self.moves, &self.losers)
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

fn blames<'a>(
    game: Format,
    moves: &'a [Move],
    losers: &BTreeSet<usize>,
) -> BTreeMap<usize, Blame<'a>> {
    let seats = BTreeSet::from_iter(moves.iter().map(|judged| judged.player));
    let blame = |seat| (seat, Blame::new(game, moves, seat, losers.contains(&seat)));
    seats.into_iter().map(blame).collect()
}

fn losers(frames: &[Frame]) -> BTreeSet<usize> {
    let mut picture = Picture::default();
    frames.iter().for_each(|frame| picture.apply(frame));
    let chances = &picture.moment.chances;
    let is_behind = |chance: &f32| *chance < HOPELESS && chances.iter().any(|other| other > chance);
    let cards = picture.cards.iter().zip(chances);
    cards
        .filter(|(_, it)| is_behind(it))
        .map(|(card, _)| card.seat)
        .collect()
}

/// A seat that has had several players is now the last one's.
pub(super) fn card_of(picture: &Picture, seat: usize) -> Option<Who> {
    picture.cards.iter().rposition(|card| card.seat == seat)
}

/// Takes the moves up to `turn` off the front of `moves`.
pub(super) fn moves_of_turn<'a>(moves: &mut &'a [Move], turn: usize) -> &'a [Move] {
    let count = moves.partition_point(|judged| judged.turn <= turn);
    moves.split_off(..count).unwrap_or_default()
}
