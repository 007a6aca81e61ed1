//! The bot's surroundings, cut down to a board that fits in four words.

use bomb_rules::{Bomb, Command, Field};
use grid_core::{Bitboard, Grid, Point};

use super::window::{WINDOW, Window};
use crate::forecast::Forecast;
use crate::situation::{Enemy, Situation};

/// The window shows at least this many cells on each side: five steps and a blast's reach.
const MARGIN: i32 = 7;

/// A [`Situation`] within a [`Window`], in the window's coordinates.
pub(super) struct View {
    /// The map's cell at the window's top left.
    pub origin: Point,
    pub field: Field<Window>,
    pub position: Point,
    /// Those within the window, nearest first.
    pub enemies: Vec<Enemy>,
    /// Those on the whole map.
    enemy_count: usize,
    /// The chance that a given free cell is hit by one of the next tick's ownerless bombs.
    pub rain_chance: f32,
}

impl View {
    pub fn of(situation: &Situation) -> Self {
        let (whole, size) = (&situation.field, situation.field.floor().size());
        let start = |centre: i32, side: usize| {
            (centre - MARGIN)
                .min(side as i32 - WINDOW.rows as i32)
                .max(0)
        };
        let origin = Point::new(
            start(situation.position.row, size.rows),
            start(situation.position.col, size.cols),
        );
        let position = situation.position - origin;

        let moved = |enemy: &Enemy| Enemy {
            position: enemy.position - origin,
            ..*enemy
        };
        let mut enemies: Vec<Enemy> = situation.enemies.iter().map(moved).collect();
        enemies.retain(|enemy| WINDOW.contains(enemy.position));
        enemies.sort_by_key(|enemy| enemy.position.steps_to(position));

        // The rain grows by one bomb every four ticks.
        let next_rain = situation.rain as f32 + 0.25;
        Self {
            origin,
            field: cut_out(whole, origin),
            position,
            enemies,
            enemy_count: situation.enemies.len(),
            rain_chance: (next_rain / whole.walkable().count().max(1) as f32).min(1.0),
        }
    }

    /// What one enemy's death is worth, as a share of the bot's own life.
    pub fn aggression(&self) -> f32 {
        1.0 / self.enemy_count.max(1) as f32
    }

    /// The cells of every enemy but `rival`. A search of two players takes them for obstacles.
    pub fn bystanders(&self, rival: Option<&Enemy>) -> Window {
        let cells = self.enemies.iter().map(|enemy| enemy.position);
        cells
            .filter(|&cell| rival.is_none_or(|rival| rival.position != cell))
            .collect()
    }
}

fn cut_out(whole: &Field, origin: Point) -> Field<Window> {
    let part = |board: &Grid| {
        let cells = WINDOW.points();
        cells
            .filter(|&cell| board.contains(cell + origin))
            .collect()
    };
    let mut field = Field::new(part(whole.floor()), part(whole.stones()));
    // A chain may start out of sight, so each bomb gets the fuse that it has in effect.
    let is_hidden = |bomb: &Bomb| !WINDOW.contains(bomb.position - origin);
    let forecast = whole
        .bombs()
        .iter()
        .any(is_hidden)
        .then(|| Forecast::new(whole.clone(), &whole.floor().cleared()));
    for bomb in whole.bombs() {
        let mut flames = forecast.iter().flat_map(|forecast| &forecast.flames);
        let hit_in = flames.position(|flames| flames.contains(bomb.position));
        let fuse = hit_in.map_or(bomb.fuse, |tick| tick as u8 + 1);
        field.lay(Bomb {
            position: bomb.position - origin,
            fuse,
            ..*bomb
        });
    }
    field
}

/// Where two players end up who stand on `from` and aim for `to`: once for each order of play,
/// or just once if the order makes no difference.
pub(super) fn outcomes(
    from: [Point; 2],
    to: [Point; 2],
) -> impl ExactSizeIterator<Item = [Point; 2]> {
    let with_first = |first: usize| {
        let mut cells = from;
        for player in [first, 1 - first] {
            if to[player] != cells[1 - player] {
                cells[player] = to[player];
            }
        }
        cells
    };
    let both = [with_first(0), with_first(1)];
    both.into_iter()
        .take(if both[0] == both[1] { 1 } else { 2 })
}

/// Whether `command` does anything that waiting would not, for a player who may be `armed`.
pub(super) fn is_possible(command: Command, from: Point, walkable: &Window, armed: bool) -> bool {
    match command {
        Command::Wait => true,
        Command::Move(direction) => walkable.contains(from + direction),
        Command::Bomb => armed && walkable.contains(from),
    }
}
