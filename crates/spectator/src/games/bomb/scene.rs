//! A scene as a picture, with a card for each player of the round.

use std::path::Path;

use bomb_rules::record::{Actor, Cause, Scene};
use bomb_rules::{Command, Field, Map, PlayerId, Tile};
use grid_core::{Bitboard, Size};

use crate::cell::Cell;
use crate::games::wording::{Audience, shortened};
use crate::picture::{Banner, Bomb, Card, Figure, Picture, Setting};

/// Twice the speed of a live game.
const PACE: u32 = 8;
/// How long a saying stays up, in ticks.
const SAYING_LASTS: u32 = 16;
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The letter that tells a player from the others.
pub fn letter(seat: usize) -> char {
    LETTERS[seat % LETTERS.len()].into()
}

/// A map's name without its folders and extension. One from stdin has none.
pub fn map_name(path: &str) -> Option<String> {
    let stem = Path::new(path).file_stem().filter(|_| path != "-")?;
    Some(shortened(stem.as_encoded_bytes()))
}

/// An arena with nothing going on in it.
pub fn still(map: &Map, field: &Field, actors: &[Actor]) -> Picture {
    let size @ Size { rows, cols } = map.size();
    let mut picture = Picture::blank(Setting {
        game: "Bomb",
        rows,
        cols,
        pace: PACE,
        unit: "points",
        column_first: true,
        ..Setting::default()
    });
    for (cell, at) in picture.cells.iter_mut().zip(size.points()) {
        *cell = match map.tile(at) {
            Tile::Wall => Cell::Wall,
            _ if field.stones().contains(at) => Cell::Stone,
            Tile::Grass | Tile::Spawn | Tile::Stone => Cell::Grass,
            Tile::Floor => Cell::Floor,
        };
    }
    for (who, actor) in actors.iter().enumerate() {
        picture.scores.push(actor.score);
        picture.cards.push(Card {
            seat: actor.seat,
            badge: letter(actor.seat),
            name: shortened(&actor.name),
            wins: Some(actor.wins),
            out: actor.fate.is_some(),
            ..Card::default()
        });
        picture.moment.figures.push(Figure {
            who,
            at: actor.position,
            heading: match actor.command {
                Command::Move(direction) => Some(direction),
                Command::Wait | Command::Bomb => None,
            },
            fallen: actor.fate.is_some(),
            killer: match actor.fate.map(|fate| fate.cause) {
                Some(Cause::BombOf(owner)) if owner != who => Some(owner),
                _ => None,
            },
        });
    }
    picture
}

/// The scene with its bombs, its flames and where the next ones will be.
pub fn picture(scene: &Scene) -> Picture {
    picture_for(Audience::People, scene)
}

pub(super) fn picture_for(audience: Audience, scene: &Scene) -> Picture {
    let mut picture = still(&scene.game.arena, &scene.field, &scene.players);
    let (size, words) = (picture.size(), Words { scene, audience });
    picture.setting.title = map_name(&scene.game.map).unwrap_or_default();
    picture.setting.subtitle = format!("{} × {}, seed {}", size.rows, size.cols, scene.game.seed);
    for (id, card) in picture.cards.iter_mut().enumerate() {
        card.note = words.note(id);
        if audience == Audience::Scripts {
            card.badge = char::from(b'0' + (id % 10) as u8);
        }
    }

    let moment = &mut picture.moment;
    (moment.round, moment.alarm) = (scene.round, scene.sudden_death);
    moment.countdown = scene
        .game
        .arena
        .tick_limit()
        .checked_sub(scene.tick)
        .filter(|_| !scene.sudden_death && !scene.round_over);
    (moment.banner, moment.is_last) = (words.banner(), scene.standings.is_some());
    moment.caption = (moment.banner.as_ref()).map_or_else(|| words.clock(), |it| it.text.clone());
    let unexploded = (scene.field.bombs().iter()).filter(|it| !scene.flames.contains(it.position));
    moment.bombs.extend(unexploded.map(|bomb| Bomb {
        at: bomb.position,
        fuse: bomb.fuse,
        owner: bomb.owner,
    }));
    if !scene.round_over {
        // The scene's field is from before this tick's fuses, so the next tick's are the second.
        let (mut field, mut danger) = (scene.field.clone(), scene.flames.cleared());
        field.burn_fuses(|_| ());
        field.burn_fuses(|hit| danger.insert(hit.cell));
        let open = danger & scene.field.floor();
        moment.marks.paint(size, open.points(), Cell::Danger);
    }
    moment.marks.paint(size, scene.flames.points(), Cell::Flame);
    picture
}

/// A scene put into words.
pub(super) struct Words<'a> {
    pub(super) scene: &'a Scene,
    pub(super) audience: Audience,
}

impl Words<'_> {
    /// A player's name, with its letter or id where another has the same.
    pub(super) fn name(&self, id: PlayerId) -> String {
        let Actor { name, seat, .. } = &self.scene.players[id];
        let namesakes = self.scene.players.iter().filter(|it| it.name == *name);
        match (namesakes.count(), self.audience) {
            (1, _) => shortened(name),
            (_, Audience::People) => format!("{} ({})", shortened(name), letter(*seat)),
            (_, Audience::Scripts) => format!("{} ({id})", shortened(name)),
        }
    }

    pub(super) fn note(&self, id: PlayerId) -> String {
        let (actor, now) = (&self.scene.players[id], self.scene.tick);
        match (actor.fate.map(|fate| fate.cause), &actor.said) {
            (Some(Cause::BombOf(owner)), _) if owner == id => "killed by its own bomb".to_owned(),
            (Some(Cause::BombOf(owner)), _) => format!("killed by {}", self.name(owner)),
            (Some(Cause::SuddenDeath), _) => "killed by sudden death".to_owned(),
            (Some(Cause::Left), _) => "left the game".to_owned(),
            (None, Some((tick, words))) if now.saturating_sub(*tick) < SAYING_LASTS => {
                format!("“{}”", shortened(words))
            }
            (None, _) => String::new(),
        }
    }

    fn clock(&self) -> String {
        let Scene { round, tick, .. } = *self.scene;
        if self.scene.sudden_death {
            format!("Round {round}, tick {tick}: sudden death")
        } else {
            format!("Round {round} of {}, tick {tick}", self.scene.game.rounds)
        }
    }

    fn banner(&self) -> Option<Banner> {
        let Scene { round, players, .. } = self.scene;
        let (who, text) = match (self.scene.standings.as_deref(), self.scene.winner) {
            (Some([] | [_]), _) => (None, "The game is over".to_owned()),
            (Some([first, second, ..]), _) if first.rank == second.rank => {
                (None, "The game is a tie".to_owned())
            }
            (Some([winner, ..]), _) => {
                let id = players.iter().position(|actor| actor.seat == winner.seat);
                let name = id.map_or_else(|| shortened(&winner.name), |id| self.name(id));
                (id, format!("{name} wins the game"))
            }
            (None, Some(id)) => (Some(id), format!("{} wins round {round}", self.name(id))),
            _ if self.scene.round_over => (None, format!("Nobody wins round {round}")),
            _ => return None,
        };
        Some(Banner { who, text })
    }
}
