//! Bomb. A turn is a tick, counted through the whole record.

mod roster;
mod scene;

use std::io::BufRead;

use bomb_rules::Command;
use bomb_rules::record::{Entry, Reader, Scene};
use grid_core::Point;

use super::fault::Fault;
use super::origin::Origin;
use super::wording::{Audience, Wording};
use crate::frame::Frame;
use crate::picture::{Banner, Moment, Picture, Who};
use roster::Roster;
use scene::Words;
pub use scene::{letter, map_name, picture, still};

const STOPPED: &str = "The game was stopped";

/// A record, read one entry at a time.
struct Playback<'a, R> {
    entries: Reader<R>,
    wording: &'a Wording,
    scene: Scene,
    turn: usize,
}

impl<'a, R: BufRead> Playback<'a, R> {
    fn new(input: R, wording: &'a Wording) -> Result<Self, Fault> {
        let mut entries = Reader::new(input);
        let Some(Entry::Game(game)) = entries.next().transpose()? else {
            return Err(Fault::Empty);
        };
        Ok(Self {
            entries,
            wording,
            scene: Scene::new(game),
            turn: 0,
        })
    }

    /// Applies the next entry, if there is one.
    fn advance(&mut self) -> Result<Option<Entry>, Fault> {
        let Some(mut entry) = self.entries.next().transpose()? else {
            return Ok(None);
        };
        let rename = |seat, name: &mut String| {
            if let Some(chosen) = self.wording.name(seat) {
                *name = chosen;
            }
        };
        match &mut entry {
            Entry::Tick(_) => self.turn += 1,
            Entry::Round { players, .. } => {
                if players.len() > self.scene.game.arena.spawns().count() {
                    return Err(Fault::TooManyPlayers);
                }
                (players.iter_mut()).for_each(|it| rename(it.seat, &mut it.name));
            }
            Entry::GameEnd { standings } => {
                (standings.iter_mut()).for_each(|it| rename(it.seat, &mut it.name));
            }
            Entry::Game(_) | Entry::RoundEnd { .. } => {}
        }
        self.scene.apply(&entry);
        Ok(Some(entry))
    }

    fn picture(&self) -> Picture {
        let mut picture = scene::picture_for(self.wording.audience, &self.scene);
        picture.moment.turn = self.turn;
        if let Some(title) = self.wording.title() {
            picture.setting.title = title;
        }
        picture
    }
}

pub(super) fn frames(
    input: impl BufRead,
    wording: &Wording,
    origin: &mut Origin,
    mut show: impl FnMut(Frame) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut playback = Playback::new(input, wording)?;
    origin.tick_ms = Some(playback.scene.game.tick_ms);
    origin.seed = Some(playback.scene.game.seed.into());
    let (mut roster, mut shown, mut is_blank) = (Roster::default(), None::<Picture>, true);
    while let Some(entry) = playback.advance()? {
        if let Entry::Game(_) = entry {
            // Each game of a record has its own seed, which its referee will find there.
            (roster, shown, origin.seed) = (Roster::default(), None, None);
            continue;
        }
        let (mut picture, audience) = (playback.picture(), wording.audience);
        let margin = playback.entries.margin();
        if margin.stopped {
            picture.moment.banner = Some(Banner {
                who: None,
                text: STOPPED.to_owned(),
            });
            picture.moment.caption = STOPPED.to_owned();
        }
        let mut asides = Vec::new();
        if audience == Audience::People {
            let scene = &playback.scene;
            playback
                .entries
                .incidents()
                .iter()
                .for_each(|it| roster.note(it));
            // Seats may change hands with this entry, and the stderr is from before it.
            asides.extend(margin.stderr.iter().filter_map(|it| roster.aside(it)));
            roster.follow(&entry, &Words { scene, audience }, &mut picture);
            picture
                .cards
                .iter_mut()
                .filter(|_| margin.stopped)
                .for_each(|card| card.rank = None);
        }
        // A frame can add cards, but only a fresh start takes any away.
        let mut frame = match shown.filter(|old| old.cards.len() <= picture.cards.len()) {
            Some(old) => Frame::between(&old, &picture),
            None => Frame::opening(&picture),
        };
        (frame.events, frame.asides) = (std::mem::take(&mut roster.events), asides);
        (shown, is_blank) = (Some(picture), false);
        show(frame)?;
    }
    // An arena with nobody in it is worth a picture only if the record has nothing more.
    if is_blank {
        show(Frame::opening(&playback.picture()))?;
    }
    playback.scene.standings.map(drop).ok_or(Fault::CutShort)
}

/// Where a player stood, and then its cell after each of `commands`.
pub(super) fn path(from: &Moment, who: Who, commands: &[String]) -> Option<Vec<Point>> {
    let mut path = vec![from.figures.iter().find(|figure| figure.who == who)?.at];
    for word in commands {
        path.push(Command::from_word(word.as_bytes())?.destination(*path.last()?));
    }
    Some(path)
}

pub(super) fn sent(input: impl BufRead, wanted: usize, player: usize) -> Result<Vec<u8>, Fault> {
    let wording = Wording::default();
    let mut playback = Playback::new(input, &wording)?;
    while playback.turn < wanted {
        let last = playback.turn;
        (playback.advance()?).ok_or(Fault::NoSuchTurn { wanted, last })?;
    }
    (playback.scene.state_sent_to(player)).ok_or(Fault::NothingSent(player))
}
