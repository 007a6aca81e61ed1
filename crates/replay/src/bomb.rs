//! A Bomb record as pictures. A turn is a tick, counted through the whole record.

use std::io::BufRead;

use bomb_rules::record::{Actor, Cause, Entry, Reader, Scene, Standing};
use grid_core::{Bitboard, Size};

use crate::picture::{Card, Cell, Picture, Setting, Who, shortened};
use crate::source::Fault;

/// Twice the speed of a live game.
const PACE: u32 = 8;
/// How long a saying stays up, in ticks.
const SAYING_LASTS: u32 = 16;

/// A record, read one entry at a time.
struct Playback<R> {
    entries: Reader<R>,
    scene: Scene,
    turn: usize,
}

impl<R: BufRead> Playback<R> {
    fn new(input: R) -> Result<Self, Fault> {
        let mut entries = Reader::new(input);
        let Some(Entry::Game(game)) = entries.next().transpose()? else {
            return Err(Fault::Empty);
        };
        Ok(Self {
            entries,
            scene: Scene::new(game),
            turn: 0,
        })
    }

    /// Applies the next entry, and says whether there was one.
    fn advance(&mut self) -> Result<bool, Fault> {
        let Some(entry) = self.entries.next().transpose()? else {
            return Ok(false);
        };
        match &entry {
            Entry::Tick(_) => self.turn += 1,
            Entry::Round { players, .. }
                if players.len() > self.scene.game.arena.spawns().count() =>
            {
                return Err(Fault::TooManyPlayers);
            }
            _ => {}
        }
        self.scene.apply(&entry);
        Ok(true)
    }
}

pub(crate) fn pictures(
    input: impl BufRead,
    mut show: impl FnMut(&Picture) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut playback = Playback::new(input)?;
    let mut is_blank = true;
    while playback.advance()? {
        // An arena with nobody in it is worth a picture only if the record has nothing more.
        if playback.scene.round > 0 || playback.scene.standings.is_some() {
            is_blank = false;
            show(&picture(&playback.scene, playback.turn))?;
        }
    }
    if is_blank {
        show(&picture(&playback.scene, playback.turn))?;
    }
    playback.scene.standings.map(drop).ok_or(Fault::CutShort)
}

pub(crate) fn sent(input: impl BufRead, wanted: usize, player: usize) -> Result<Vec<u8>, Fault> {
    let mut playback = Playback::new(input)?;
    while playback.turn < wanted {
        if !playback.advance()? {
            return Err(Fault::NoSuchTurn {
                wanted,
                last: playback.turn,
            });
        }
    }
    playback
        .scene
        .state_sent_to(player)
        .ok_or(Fault::NothingSent(player))
}

fn picture(scene: &Scene, turn: usize) -> Picture {
    let Size { rows, cols } = scene.game.arena.size();
    let mut picture = Picture::blank(Setting {
        game: "Bomb",
        subtitle: format!("{rows} × {cols}, seed {}", scene.game.seed),
        rows,
        cols,
        players: scene.players.len(),
        pace: PACE,
    });
    paint_arena(&mut picture, scene);
    picture.cards = scene
        .players
        .iter()
        .enumerate()
        .map(|(id, actor)| card(scene, id, actor))
        .collect();
    picture.scores = scene.players.iter().map(|actor| actor.score).collect();
    (picture.moment.turn, picture.moment.caption) = (turn, caption(scene));
    picture
}

fn paint_arena(picture: &mut Picture, scene: &Scene) {
    let field = &scene.field;
    let actors = || (0..=Who::MAX).zip(&scene.players);
    picture.cells.fill(Cell::Wall);
    picture.paint(field.floor().points(), Cell::Floor);
    picture.paint(field.stones().points(), Cell::Stone);
    for (who, actor) in actors().filter(|(_, actor)| actor.fate.is_some()) {
        picture.paint([actor.position], Cell::Fallen(who));
    }
    for bomb in field.bombs() {
        picture.paint([bomb.position], Cell::Bomb(bomb.fuse - 1));
    }
    picture.paint(scene.flames.points(), Cell::Flame);
    for (who, actor) in actors().filter(|(_, actor)| actor.fate.is_none()) {
        let on_bomb = field.mined().contains(actor.position);
        let figure = if on_bomb {
            Cell::PlayerOnBomb
        } else {
            Cell::Player
        };
        picture.paint([actor.position], figure(who));
    }
}

fn card(scene: &Scene, id: usize, actor: &Actor) -> Card {
    let is_recent = |(tick, _): &&(u32, String)| scene.tick.saturating_sub(*tick) < SAYING_LASTS;
    let note = match actor.fate.map(|fate| fate.cause) {
        Some(Cause::BombOf(owner)) if owner == id => "killed by its own bomb".to_owned(),
        Some(Cause::BombOf(owner)) => format!("killed by {}", title(scene, owner)),
        Some(Cause::SuddenDeath) => "killed by sudden death".to_owned(),
        Some(Cause::Left) => "left the game".to_owned(),
        None => (actor.said.as_ref().filter(is_recent)).map_or(String::new(), |(_, words)| {
            format!("“{}”", shortened(words))
        }),
    };
    Card {
        badge: id.to_string(),
        name: shortened(&actor.name),
        wins: Some(actor.wins),
        out: actor.fate.is_some(),
        note,
    }
}

/// A player's name, with its id where another has the same.
fn title(scene: &Scene, id: usize) -> String {
    let name = &scene.players[id].name;
    match scene
        .players
        .iter()
        .filter(|actor| actor.name == *name)
        .count()
    {
        1 => shortened(name),
        _ => format!("{} ({id})", shortened(name)),
    }
}

fn caption(scene: &Scene) -> String {
    let Scene { round, tick, .. } = *scene;
    match (&scene.standings, scene.winner) {
        (Some(standings), _) => verdict(scene, standings),
        (None, Some(winner)) => format!("{} wins round {round}", title(scene, winner)),
        _ if scene.round_over => format!("Nobody wins round {round}"),
        _ if scene.sudden_death => format!("Round {round}, tick {tick}: sudden death"),
        _ => format!("Round {round} of {}, tick {tick}", scene.game.rounds),
    }
}

fn verdict(scene: &Scene, standings: &[Standing]) -> String {
    match standings {
        [] | [_] => "The game is over".to_owned(),
        [first, second, ..] if first.rank == second.rank => "The game is a tie".to_owned(),
        [winner, ..] => {
            let id = scene
                .players
                .iter()
                .position(|actor| actor.seat == winner.seat);
            let name = id.map_or_else(|| shortened(&winner.name), |id| title(scene, id));
            format!("{name} wins the game")
        }
    }
}
