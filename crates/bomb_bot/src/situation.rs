//! What the states of a round show, and what can be inferred from them.

use bomb_rules::wire::State;
use bomb_rules::{Bomb, FUSE, Field, PlayerId, Round};
use grid_core::{Bitboard, Point};
use rustc_hash::FxHashMap;

/// The owner of the bot's own bomb. The server never tells a client its id.
pub(crate) const ME: PlayerId = PlayerId::MAX;

/// Another living player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub id: PlayerId,
    pub position: Point,
    /// The ticks since it last moved or had a bomb out.
    pub idle_ticks: u32,
    /// The longest such pause that it has come back from in this round.
    pub longest_pause: u32,
    /// Whether it has moved or had a bomb out in this round.
    pub has_acted: bool,
}

/// The round as the next command will find it: the fuses have burnt since the state was sent.
#[derive(Debug)]
pub(crate) struct Situation {
    /// Its bombs have the owners that could be inferred.
    pub field: Field,
    /// The number of states in the round so far.
    pub ticks: u32,
    pub position: Point,
    pub enemies: Vec<Enemy>,
    /// The number of ownerless bombs that landed in the last tick, which is 0 until sudden death.
    pub rain: usize,
    /// For each stone that those fuses broke, the owner of the bomb.
    pub scorers: Vec<PlayerId>,
    /// Whether they killed the bot.
    pub is_hit: bool,
}

impl Situation {
    pub fn after(state: State, previous: Option<&Self>) -> Self {
        let mut field = with_owners(&state, previous);
        let is_rain = |bomb: &&Bomb| bomb.fuse == FUSE && bomb.owner.is_none();
        // While stones stand, such a bomb was left by a player who hung up.
        let rain = if field.stones().is_empty() {
            field.bombs().iter().filter(is_rain).count()
        } else {
            0
        };
        let mut enemies = enemies(&state, &field, previous);

        let mut flames = field.floor().cleared();
        let mut scorers = Vec::new();
        field.burn_fuses(|hit| {
            flames.insert(hit.cell);
            scorers.extend(hit.owner.filter(|_| hit.broke_stone));
        });
        enemies.retain(|enemy| !flames.contains(enemy.position));
        Self {
            field,
            position: state.position,
            enemies,
            rain,
            ticks: previous.map_or(1, |previous| previous.ticks.saturating_add(1)),
            scorers,
            is_hit: flames.contains(state.position),
        }
    }

    /// What `player` faces in a round whose fuses have burnt, before any bomb has fallen.
    pub fn of(round: &Round, player: PlayerId) -> Self {
        let known = round.field();
        let mut field = Field::new(known.floor().clone(), known.stones().clone());
        for &bomb in known.bombs() {
            let owner = bomb.owner.map(|id| if id == player { ME } else { id });
            field.lay(Bomb { owner, ..bomb });
        }
        let others = round.living().filter(|&(id, _)| id != player);
        let enemy = |(id, position)| Enemy {
            id,
            position,
            idle_ticks: 0,
            longest_pause: 0,
            has_acted: true,
        };
        Self {
            field,
            position: round.players()[player].position,
            enemies: others.map(enemy).collect(),
            rain: 0,
            ticks: round.tick(),
            scorers: Vec::new(),
            is_hit: false,
        }
    }

    pub fn enemy_cells(&self) -> impl Iterator<Item = Point> {
        self.enemies.iter().map(|enemy| enemy.position)
    }
}

/// Laying takes a player's whole tick, and sudden death spares occupied cells. So a new bomb
/// belongs to whoever stands on it, and to nobody if nobody does.
fn with_owners(state: &State, previous: Option<&Situation>) -> Field {
    let players = state.others.iter().copied().chain([(ME, state.position)]);
    let standing: FxHashMap<Point, PlayerId> = players.map(|(id, cell)| (cell, id)).collect();
    let older = previous.iter().flat_map(|previous| previous.field.bombs());
    let known: FxHashMap<Point, PlayerId> = older
        .filter_map(|bomb| Some((bomb.position, bomb.owner?)))
        .collect();

    let mut field = Field::new(state.field.floor().clone(), state.field.stones().clone());
    for &bomb in state.field.bombs() {
        let owners = if bomb.fuse == FUSE { &standing } else { &known };
        field.lay(Bomb {
            owner: owners.get(&bomb.position).copied(),
            ..bomb
        });
    }
    field
}

fn enemies(state: &State, field: &Field, previous: Option<&Situation>) -> Vec<Enemy> {
    let before = previous.map_or(&[][..], |previous| &previous.enemies);
    let enemy = |&(id, position): &(PlayerId, Point)| {
        // The server lists players by id.
        let earlier = before
            .binary_search_by_key(&id, |enemy| enemy.id)
            .map(|rank| before[rank]);
        let (idle_ticks, longest_pause) = match earlier {
            Ok(was) if was.position == position && !field.has_bomb_of(id) => {
                (was.idle_ticks.saturating_add(1), was.longest_pause)
            }
            Ok(was) => (0, was.longest_pause.max(was.idle_ticks)),
            Err(_) => (0, 0),
        };
        Enemy {
            id,
            position,
            idle_ticks,
            longest_pause,
            has_acted: earlier.is_ok_and(|was| was.has_acted || idle_ticks == 0),
        }
    };
    state.others.iter().map(enemy).collect()
}
