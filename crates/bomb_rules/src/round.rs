//! One round, played tick by tick.

use grid_core::{Bitboard, Grid, Point};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Bomb, Command, Field, Map};

/// A player's place in the order of connection, from 0.
pub type PlayerId = usize;

/// What a broken stone earns the bomb's owner.
pub const STONE_POINTS: u32 = 10;

/// Sudden death drops one more bomb a tick after each stretch of this many ticks.
const TICKS_PER_EXTRA_BOMB: i64 = 4;

/// A round is drawn after this many ticks in which sudden death could kill nobody. Until then, a
/// player who is walled in may still lose by its own bomb.
pub const STALEMATE_TICKS: u32 = 1000;

/// A player within one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    /// Where it stands, or where it died.
    pub position: Point,
    /// Whether it still plays.
    pub alive: bool,
    /// What its bombs have earned in this round.
    pub points: u32,
}

/// What the fuses did in one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blasts {
    /// Every cell that a flame reached, broken stones included.
    pub flames: Grid,
    /// The stones that broke, in order.
    pub broken: Vec<Point>,
    /// Who died, in order.
    pub deaths: Vec<Death>,
}

/// A player killed by a flame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    /// Who died.
    pub player: PlayerId,
    /// The owner of the first bomb whose flame reached it.
    pub by: Option<PlayerId>,
}

/// The state of a round.
///
/// A tick has four stages: [`begin_tick`](Self::begin_tick), [`run_commands`](Self::run_commands),
/// the [end check](Self::is_over), and [`burn_fuses`](Self::burn_fuses) or, if the round is over,
/// [`burn_last_fuses`](Self::burn_last_fuses). A server sends the states just before the last stage.
/// [`play_tick`](Self::play_tick) runs them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    field: Field,
    players: Vec<Player>,
    tick: u32,
    tick_limit: i64,
    /// The ticks in which sudden death could kill nobody.
    stale_ticks: u32,
}

impl Round {
    /// A round with `players` players on shuffled spawns.
    ///
    /// # Panics
    /// If the map has fewer spawns than that.
    pub fn new(map: &Map, players: usize, rng: &mut impl Rng) -> Self {
        let mut spawns: Vec<Point> = map.spawns().collect();
        assert!(players <= spawns.len(), "more players than spawns");
        spawns.shuffle(rng);
        Self::with_players_at(map, spawns.into_iter().take(players))
    }

    /// A round with a player on each of `positions`, which must be different cells of the floor.
    pub fn with_players_at(map: &Map, positions: impl IntoIterator<Item = Point>) -> Self {
        let player = |position| Player {
            position,
            alive: true,
            points: 0,
        };
        let players = positions.into_iter().map(player).collect();
        Self::under_way(map, 0, map.field(), players)
    }

    pub(crate) fn under_way(map: &Map, tick: u32, field: Field, players: Vec<Player>) -> Self {
        Self {
            field,
            players,
            tick,
            tick_limit: map.tick_limit,
            stale_ticks: 0,
        }
    }

    /// The floor, the stones and the bombs.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Every player, by id.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The id and position of each living player, by id.
    pub fn living(&self) -> impl Iterator<Item = (PlayerId, Point)> + Clone {
        let players = self.players.iter().enumerate();
        players.filter_map(|(id, player)| player.alive.then_some((id, player.position)))
    }

    /// The number of the last tick that has begun, or 0 before the first.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether the stones have fallen. On a map whose limit is below 1, they never do.
    pub fn in_sudden_death(&self) -> bool {
        (1..=i64::from(self.tick)).contains(&self.tick_limit)
    }

    /// Stage 1: counts the tick, and lets sudden death clear the stones or drop its bombs.
    pub fn begin_tick(&mut self, rng: &mut impl Rng) {
        self.tick = self.tick.saturating_add(1);
        if self.in_sudden_death() {
            self.field.clear_stones();
        }
        let overtime = i64::from(self.tick) - self.tick_limit;
        if let Ok(bombs) = usize::try_from(overtime / TICKS_PER_EXTRA_BOMB)
            && overtime > 0
        {
            self.drop_bombs(bombs, rng);
            // Whoever lives on long after bombs began to fall on every cell can dodge them for ever.
            let is_dodged = bombs > self.field.floor().size().area() + STALEMATE_TICKS as usize;
            let is_stale = is_dodged || self.all_are_sheltered();
            self.stale_ticks = self.stale_ticks.saturating_add(is_stale.into());
        }
    }

    /// Stage 2: runs each living player's command, given by id, in a freshly shuffled order.
    /// A player beyond the end of `commands` waits.
    pub fn run_commands(&mut self, commands: &[Command], rng: &mut impl Rng) {
        let mut order: Vec<PlayerId> = self.living().map(|(id, _)| id).collect();
        order.shuffle(rng);
        for id in order {
            self.run_command(id, commands.get(id).copied().unwrap_or_default());
        }
    }

    /// Takes a player out of the round, as when it hangs up. Its bomb stays.
    pub fn kill(&mut self, player: PlayerId) {
        self.players[player].alive = false;
    }

    /// Stage 3: whether someone is dead and fewer than two live, or it is a stalemate.
    pub fn is_over(&self) -> bool {
        let living = self.living().count();
        (living < 2 && living < self.players.len()) || self.is_stalemate()
    }

    /// Whether sudden death has failed to end the round for [`STALEMATE_TICKS`].
    pub fn is_stalemate(&self) -> bool {
        self.stale_ticks >= STALEMATE_TICKS
    }

    /// The one player who has outlived the others.
    pub fn winner(&self) -> Option<PlayerId> {
        let mut living = self.living();
        let (id, _) = living.next()?;
        (self.players.len() > 1 && living.next().is_none()).then_some(id)
    }

    /// Stage 4: ages the bombs, and lets those that go off break stones and kill.
    pub fn burn_fuses(&mut self) -> Blasts {
        self.burn(true)
    }

    /// Stage 4 of a round that is over: bombs that are due still earn points, but kill nobody.
    pub fn burn_last_fuses(&mut self) -> Blasts {
        self.burn(false)
    }

    /// All four stages, for a caller that sends no states. Gives `None` if the round is over.
    pub fn play_tick(&mut self, commands: &[Command], rng: &mut impl Rng) -> Option<Blasts> {
        self.begin_tick(rng);
        self.run_commands(commands, rng);
        if self.is_over() {
            self.burn_last_fuses();
            return None;
        }
        Some(self.burn_fuses())
    }

    fn burn(&mut self, kills: bool) -> Blasts {
        let flames = self.field.floor().cleared();
        let mut blasts = Blasts {
            flames,
            broken: Vec::new(),
            deaths: Vec::new(),
        };
        let players = &mut self.players;
        self.field.burn_fuses(|hit| {
            blasts.flames.insert(hit.cell);
            if hit.broke_stone {
                blasts.broken.push(hit.cell);
                if let Some(owner) = hit.owner {
                    players[owner].points += STONE_POINTS;
                }
            }
            if kills && let Some(player) = living_at(players, hit.cell) {
                players[player].alive = false;
                blasts.deaths.push(Death {
                    player,
                    by: hit.owner,
                });
            }
        });
        blasts
    }

    /// Whether no bomb lies, or can fall, within reach of a living player.
    fn all_are_sheltered(&self) -> bool {
        let is_harmless = |cell| {
            let is_spared = || self.players.iter().any(|player| player.position == cell);
            self.field.stones().contains(cell) || (self.field.is_walkable(cell) && is_spared())
        };
        let mut positions = self.living().map(|(_, position)| position);
        positions.all(|position| self.field.blast_cells(position).all(is_harmless))
    }

    fn drop_bombs(&mut self, count: usize, rng: &mut impl Rng) {
        if count == 0 {
            return;
        }
        let mut free = self.field.walkable();
        // As on the original server, the cell where a player died is spared too.
        for player in &self.players {
            free.remove(player.position);
        }
        let mut cells: Vec<Point> = free.points().collect();
        for &mut cell in cells.partial_shuffle(rng, count).0 {
            self.field.lay(Bomb::new(cell, None));
        }
    }

    fn run_command(&mut self, id: PlayerId, command: Command) {
        let cell = command.destination(self.players[id].position);
        match command {
            Command::Move(_)
                if self.field.is_walkable(cell) && living_at(&self.players, cell).is_none() =>
            {
                self.players[id].position = cell;
            }
            Command::Bomb if !self.field.has_bomb_of(id) => {
                self.field.lay(Bomb::new(cell, Some(id)));
            }
            _ => {}
        }
    }
}

fn living_at(players: &[Player], cell: Point) -> Option<PlayerId> {
    let is_there = |player: &Player| player.alive && player.position == cell;
    players.iter().position(is_there)
}
