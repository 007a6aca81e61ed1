//! What the states of a round show, and what can be inferred from them.

use std::collections::HashMap;

use bomb_rules::wire::State;
use bomb_rules::{Bomb, FUSE, Field, PlayerId};
use grid_core::{Bitboard, Point};

/// The owner of the bot's own bomb. The server never tells a client its id.
pub(crate) const ME: PlayerId = PlayerId::MAX;

/// Another living player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub position: Point,
}

/// The round as the next command will find it: the fuses have burnt since the state was sent.
#[derive(Debug)]
pub(crate) struct Situation {
    /// Its bombs have the owners that could be inferred.
    pub field: Field,
    pub position: Point,
    pub enemies: Vec<Enemy>,
}

impl Situation {
    pub fn after(state: State, previous: Option<&Self>) -> Self {
        let mut field = with_owners(&state, previous);
        let mut flames = field.floor().cleared();
        field.burn_fuses(|hit| flames.insert(hit.cell));
        let survivors = state
            .others
            .iter()
            .filter(|&&(_, cell)| !flames.contains(cell));
        let enemies = survivors.map(|&(_, position)| Enemy { position }).collect();
        Self {
            field,
            position: state.position,
            enemies,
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
    let standing: HashMap<Point, PlayerId> = players.map(|(id, cell)| (cell, id)).collect();
    let older = previous.iter().flat_map(|previous| previous.field.bombs());
    let known: HashMap<Point, PlayerId> = older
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
