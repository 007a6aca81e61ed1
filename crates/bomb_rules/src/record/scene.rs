//! A game as a spectator sees it.

use std::sync::Arc;

use grid_core::{Bitboard, Grid, Point};

use super::{Entrant, Entry, Game, Say, Standing, Tick};
use crate::wire::{Format, StateWriter};
use crate::{Command, Field, Player, PlayerId, Round};

/// The picture after some of a record's entries. A clone shares the map, so it makes a cheap frame.
///
/// All its text is [inert](plain_text::inert).
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The map and the game's settings.
    pub game: Arc<Game>,
    /// The round's number, or 0 before the first.
    pub round: u32,
    /// The tick's number, or 0 before the round's first.
    pub tick: u32,
    /// Whether the stones have fallen.
    pub sudden_death: bool,
    /// The stones and bombs as the tick's states showed them. Those under a flame are now gone.
    pub field: Field,
    /// The cells that burn in this tick.
    pub flames: Grid,
    /// The round's players, by id.
    pub players: Vec<Actor>,
    /// Whether the round is over.
    pub round_over: bool,
    /// Who won the round.
    pub winner: Option<PlayerId>,
    /// Everyone who played, best first, once the game is over.
    pub standings: Option<Vec<Standing>>,
}

/// A player in a [`Scene`].
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// The name that it gave.
    pub name: String,
    /// As in [`Entrant::seat`].
    pub seat: usize,
    /// The rounds that it has won.
    pub wins: u32,
    /// Its points in the game.
    pub score: u64,
    /// Where it stands, or where it died.
    pub position: Point,
    /// Its latest command.
    pub command: Command,
    /// The format of the state that it was sent in this tick, if it was sent one.
    pub sent: Option<Format>,
    /// Its latest words in this round, and the tick that brought them.
    pub said: Option<(u32, String)>,
    /// How it died. `None` while it lives.
    pub fate: Option<Fate>,
}

/// A death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    /// When it happened.
    pub tick: u32,
    /// Why.
    pub cause: Cause,
}

/// What killed a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A bomb of this player's, who may be the victim.
    BombOf(PlayerId),
    /// One of sudden death's bombs.
    SuddenDeath,
    /// It hung up, or was dropped.
    Left,
}

impl Scene {
    /// The empty arena, before the game's first round.
    pub fn new(mut game: Game) -> Self {
        game.map = plain_text::inert(&game.map);
        Self::empty(Arc::new(game))
    }

    /// Moves on by one entry.
    ///
    /// # Panics
    /// On an id or a cell that a [`Reader`](super::Reader) would have refused.
    pub fn apply(&mut self, entry: &Entry) {
        match entry {
            Entry::Game(game) => *self = Self::new(game.clone()),
            Entry::Round { round, players } => {
                *self = Self {
                    round: *round,
                    players: players.iter().map(Actor::entering).collect(),
                    ..Self::empty(Arc::clone(&self.game))
                };
            }
            Entry::Tick(tick) => {
                self.update_field(tick);
                self.update_players(tick);
            }
            Entry::RoundEnd { winner } => {
                (self.round_over, self.winner) = (true, *winner);
                if let Some(id) = *winner {
                    self.players[id].wins = self.players[id].wins.saturating_add(1);
                }
            }
            Entry::GameEnd { standings } => {
                let inert = |standing: &Standing| Standing {
                    name: plain_text::inert(&standing.name),
                    ..*standing
                };
                self.standings = Some(standings.iter().map(inert).collect());
            }
        }
    }

    /// The very bytes of the state that `player` was sent in this tick, if it was sent one.
    pub fn state_sent_to(&self, player: PlayerId) -> Option<Vec<u8>> {
        let format = self.players.get(player)?.sent?;
        let players = self.players.iter().enumerate();
        let living = players.filter_map(|(id, actor)| actor.sent.map(|_| (id, actor.position)));
        let mut state = Vec::new();
        StateWriter::new(&self.field, living).write(player, format, &mut state);
        Some(state)
    }

    /// The round as it stood when this tick's states went out, with its fuses still to burn and no
    /// points earned. Before the first tick, it is the round's start.
    pub fn to_round(&self) -> Round {
        let is_burning = |fate: Fate| fate.tick == self.tick && fate.cause != Cause::Left;
        let player = |actor: &Actor| Player {
            position: actor.position,
            alive: actor.fate.is_none_or(is_burning),
            points: 0,
        };
        let players = self.players.iter().map(player).collect();
        Round::under_way(&self.game.arena, self.tick, self.field.clone(), players)
    }

    fn empty(game: Arc<Game>) -> Self {
        let field = game.arena.field();
        Self {
            game,
            round: 0,
            tick: 0,
            sudden_death: false,
            flames: field.floor().cleared(),
            field,
            players: Vec::new(),
            round_over: false,
            winner: None,
            standings: None,
        }
    }

    fn update_field(&mut self, tick: &Tick) {
        (self.tick, self.sudden_death) = (tick.tick, tick.sudden_death);
        let broken = self.field.stones().clone() & &self.flames;
        let stones = self.field.stones().clone() - &broken;
        self.field = Field::new(broken | self.field.floor(), stones);
        if tick.sudden_death {
            self.field.clear_stones();
        }
        for &bomb in &tick.bombs {
            self.field.lay(bomb);
        }
        self.flames = self.flames.cleared();
        for &cell in &tick.flames {
            self.flames.insert(cell);
        }
    }

    fn update_players(&mut self, tick: &Tick) {
        for (actor, &score) in self.players.iter_mut().zip(&tick.scores) {
            (actor.score, actor.sent) = (score, None);
        }
        for step in &tick.players {
            let actor = &mut self.players[step.id];
            (actor.position, actor.command) = (step.at, step.command);
            let format = if step.json {
                Format::Json
            } else {
                Format::Text
            };
            actor.sent = (!tick.last).then_some(format);
        }
        for Say { id, text } in &tick.says {
            self.players[*id].said = Some((tick.tick, plain_text::inert(text)));
        }
        let burnt = tick.deaths.iter().map(|death| {
            (
                death.player,
                death.by.map_or(Cause::SuddenDeath, Cause::BombOf),
            )
        });
        for (id, cause) in burnt.chain(tick.left.iter().map(|&id| (id, Cause::Left))) {
            self.players[id].fate = Some(Fate {
                tick: tick.tick,
                cause,
            });
        }
    }
}

impl Actor {
    /// A player who has yet to do anything.
    pub fn new(name: &str, seat: usize, position: Point) -> Self {
        Self {
            name: plain_text::inert(name),
            seat,
            wins: 0,
            score: 0,
            position,
            command: Command::Wait,
            sent: None,
            said: None,
            fate: None,
        }
    }

    fn entering(entrant: &Entrant) -> Self {
        Self {
            wins: entrant.wins,
            score: entrant.score,
            ..Self::new(&entrant.name, entrant.seat, entrant.at)
        }
    }
}
