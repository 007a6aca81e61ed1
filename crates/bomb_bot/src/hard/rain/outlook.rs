//! How the next bombs to land could bring the flames to a cell.
//!
//! A bomb that lands in a flame goes off at once, with no warning. A *link* of a cell is a free cell
//! on which such a bomb would carry the flame to it, straight or through other bombs. The *hazard*
//! of a cell is the chance that one tick's rain hits a link.

use std::array;

use bomb_rules::{Command, Field, Hit, REACH};
use grid_core::{Bitboard, Direction, Point};

use crate::forecast::{Forecast, TICKS};
use crate::hard::window::{WINDOW, Window, index};

/// The number of ticks over which a route's hazards are added up.
const ROUTE_TICKS: usize = 4;

/// The flames of bombs that go off together.
struct Chain {
    tick: usize,
    /// Its place among that tick's chains.
    rank: usize,
    flames: Window,
}

pub(super) struct Outlook {
    pub field: Field<Window>,
    pub forecast: Forecast<Window>,
    /// For each tick, the cells that have a link.
    exposed: [Window; TICKS],
    pub rain_chance: f32,
    chains: Vec<Chain>,
    /// NaN until worked out.
    route_costs: [[f32; WINDOW.area()]; ROUTE_TICKS],
}

impl Outlook {
    pub fn new(field: Field<Window>, blocked: &Window, rain_chance: f32) -> Self {
        let mut chains = Vec::with_capacity(field.bombs().len());
        let forecast = Forecast::watched(field.clone(), blocked, |tick, hit| {
            add_hit(&mut chains, tick, hit)
        });
        let exposed = array::from_fn(|tick| {
            let sparks = forecast.flames[tick] & forecast.walkable[tick];
            let lit = chains
                .iter()
                .filter(|chain| chain.tick > tick && chain.flames.intersects(&sparks));
            lit.fold(in_line_with(sparks, field.floor()), |cells, chain| {
                cells | chain.flames
            })
        });
        let route_costs = [[f32::NAN; WINDOW.area()]; ROUTE_TICKS];
        Self {
            field,
            forecast,
            exposed,
            rain_chance,
            chains,
            route_costs,
        }
    }

    /// The hazard of `cell` from the flames of `tick`.
    pub fn hazard(&self, tick: usize, cell: Point) -> f32 {
        if !self.exposed[tick].contains(cell) {
            return 0.0;
        }
        let links = self.deadly_spots(tick, cell) & self.forecast.flames[tick];
        1.0 - (1.0 - self.rain_chance).powi(links.count() as i32)
    }

    /// The free cells on which a bomb that goes off in `tick` would kill a player on `cell`.
    fn deadly_spots(&self, tick: usize, cell: Point) -> Window {
        let covering = self
            .chains
            .iter()
            .filter(|chain| chain.tick > tick && chain.flames.contains(cell));
        covering.fold(self.field.blast(cell), |spots, chain| spots | chain.flames)
            & self.forecast.walkable[tick]
    }

    /// Where those who are on `cells` can be, and safely, after their move in `tick`.
    pub fn advance(&self, cells: Window, tick: usize) -> Window {
        ((cells.neighbours() & self.forecast.walkable[tick]) | cells) & self.forecast.safe[tick]
    }

    /// The least sum of hazards along a route that is on `cell` after `tick`'s move, up to 1.
    pub fn route_cost(&mut self, tick: usize, cell: Point) -> f32 {
        if !self.forecast.safe[tick].contains(cell) {
            return 1.0;
        }
        if tick == ROUTE_TICKS {
            return 0.0;
        }
        if self.route_costs[tick][index(cell)].is_nan() {
            let onward = self.next_costs(tick, cell).into_iter().fold(1.0, f32::min);
            self.route_costs[tick][index(cell)] = (self.hazard(tick, cell) + onward).min(1.0);
        }
        self.route_costs[tick][index(cell)]
    }

    /// The route cost of waiting, and of each move, in the tick after `tick`.
    pub fn next_costs(&mut self, tick: usize, cell: Point) -> [f32; 5] {
        array::from_fn(|command| match Command::ALL[command].destination(cell) {
            to if to == cell || self.forecast.walkable[tick + 1].contains(to) => {
                self.route_cost(tick + 1, to)
            }
            _ => 1.0,
        })
    }
}

fn add_hit(chains: &mut Vec<Chain>, tick: usize, hit: Hit) {
    match chains.last_mut() {
        Some(chain) if (chain.tick, chain.rank) == (tick, hit.chain) => {
            chain.flames.insert(hit.cell)
        }
        _ => chains.push(Chain {
            tick,
            rank: hit.chain,
            flames: Window::EMPTY.with([hit.cell]),
        }),
    }
}

/// The cells that a bomb on any of `centres` would hit.
fn in_line_with(centres: Window, floor: &Window) -> Window {
    let (mut arms, mut cells) = ([centres; 4], centres);
    for _ in 0..REACH {
        // Spelt out, so that each shift is by a constant.
        let [right, left, down, up] = arms;
        arms = [
            right.stepped(Direction::Right) & floor,
            left.stepped(Direction::Left) & floor,
            down.stepped(Direction::Down) & floor,
            up.stepped(Direction::Up) & floor,
        ];
        cells = arms.iter().fold(cells, |cells, arm| cells | arm);
    }
    cells
}

#[cfg(test)]
mod tests {
    use bomb_rules::{Bomb, FUSE};
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The naive twin drops a bomb on each free cell in turn, and sees whom it kills at once.
    #[test]
    fn hazards_agree_with_trying_every_landing() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut cells_with_links = 0;
        for _ in 0..20 {
            let floor: Window = WINDOW.points().filter(|_| rng.random_bool(0.8)).collect();
            let mut field = Field::new(floor, Window::EMPTY);
            for fuse in (0..24).map(|rank| 1 + rank * (FUSE - 1) / 24) {
                let position = Point::new(rng.random_range(0..16), rng.random_range(0..16));
                field.lay(Bomb {
                    position,
                    fuse,
                    owner: None,
                });
            }
            let flames_with = |landing| {
                let mut field = field.clone();
                field.lay(Bomb::new(landing, None));
                Forecast::new(field, &Window::EMPTY).flames[0]
            };
            let trials: Vec<Window> = field.walkable().points().map(flames_with).collect();
            let outlook = Outlook::new(field.clone(), &Window::EMPTY, 0.5);
            for cell in (floor - outlook.forecast.flames[0]).points() {
                let links = trials.iter().filter(|flames| flames.contains(cell)).count();
                assert_eq!(outlook.hazard(0, cell), 1.0 - 0.5_f32.powi(links as i32));
                cells_with_links += usize::from(links > 0);
            }
        }
        assert!(cells_with_links > 500);
    }
}
