//! Describes a player's position in sudden death as numbers for the network.
//!
//! Each number is scaled to lie near 0 to 1. A change to any of them calls for a new training.

use bomb_rules::{Bomb, Command, PlayerId};
use grid_core::{Bitboard, Point};

use super::outlook::Outlook;
use crate::forecast::TICKS;
use crate::hard::view::View;
use crate::hard::window::Window;
use crate::situation::Enemy;

pub(super) const FEATURES: usize = 50;

/// A player who has just moved, before it is known where this tick's bombs have landed.
#[derive(Clone, Copy)]
pub(super) struct Afterstate {
    /// The chance of dying in this very tick, by a flame or one link, which needs no guessing.
    pub hazard: f32,
    pub features: [f32; FEATURES],
}

/// Describes afterstates on one field.
pub(super) struct FeatureExtractor {
    outlook: Outlook,
    /// The features that do not depend on the rival, for the few cells asked about.
    known: Vec<(Point, Features)>,
}

impl FeatureExtractor {
    /// An extractor for `view`, once this tick's commands have laid `new_bombs`.
    pub fn new(
        view: &View,
        rival: Option<&Enemy>,
        new_bombs: impl IntoIterator<Item = Bomb>,
    ) -> Self {
        let mut field = view.field.clone();
        for bomb in new_bombs {
            field.lay(bomb);
        }
        Self {
            outlook: Outlook::new(field, &view.bystanders(rival), view.rain_chance),
            known: Vec::new(),
        }
    }

    pub fn afterstate(
        &mut self,
        (player, cell): (PlayerId, Point),
        rival: Option<(PlayerId, Point)>,
    ) -> Afterstate {
        if self.outlook.forecast.flames[0].contains(cell) {
            return Afterstate {
                hazard: 1.0,
                features: [0.0; FEATURES],
            };
        }
        let mut features = self.lone_features(cell);
        if let Some((id, rival_cell)) = rival {
            features.add([player, id].map(|id| f32::from(!self.outlook.field.has_bomb_of(id))));
            features.add_races(&self.outlook, cell, rival_cell);
            features.add_blocks(&mut self.outlook, cell, rival_cell);
            debug_assert_eq!(features.len, FEATURES);
        }
        Afterstate {
            hazard: self.outlook.hazard(0, cell),
            features: features.values,
        }
    }

    fn lone_features(&mut self, cell: Point) -> Features {
        if let Some(&(_, features)) = self.known.iter().find(|(known, _)| *known == cell) {
            return features;
        }
        let mut features = Features {
            values: [0.0; FEATURES],
            len: 0,
        };
        features.add_rain(self.outlook.rain_chance);
        features.add_terrain(&self.outlook, cell);
        features.add_flames(&self.outlook, cell);
        features.add_routes(&mut self.outlook, cell);
        self.known.push((cell, features));
        features
    }
}

/// A vector of features being filled. What is left out stays 0.
#[derive(Clone, Copy)]
struct Features {
    values: [f32; FEATURES],
    len: usize,
}

impl Features {
    fn add<const N: usize>(&mut self, values: [f32; N]) {
        self.values[self.len..][..N].copy_from_slice(&values);
        self.len += N;
    }

    /// The limits are those of what training meets.
    fn add_rain(&mut self, chance: f32) {
        self.add([chance.max(0.002).ln() / 2.0 + 2.0, (chance * 10.0).min(3.0)]);
    }

    /// How open the ground is, and how many corners there are to turn.
    fn add_terrain(&mut self, Outlook { field, .. }: &Outlook, cell: Point) {
        let in_line = field.blast(cell);
        let mut around = Window::EMPTY.with([cell]);
        for steps in 1..=5 {
            around = around.grown() & field.floor();
            self.add([around.count() as f32 / (2 * steps * (steps + 1)) as f32]);
            if steps == 2 {
                self.add([(around - in_line).count() as f32 / 4.0]);
            }
        }
        let bombs_around = (around & field.mined()).count();
        let is_on_bomb = field.mined().contains(cell);
        self.add([
            in_line.count() as f32 / 8.0,
            bombs_around as f32 / 4.0,
            f32::from(is_on_bomb),
        ]);
    }

    /// What staying would meet: flames, links, and cells where two new bombs would form one.
    fn add_flames(&mut self, outlook: &Outlook, cell: Point) {
        for tick in 1..TICKS {
            let burns = outlook.forecast.flames[tick].contains(cell);
            self.add(if burns {
                [1.0, 0.0]
            } else {
                [0.0, outlook.hazard(tick, cell).sqrt()]
            });
        }
        for tick in 0..2 {
            let far_links = outlook.deadly_spots(tick, cell) & outlook.exposed[tick];
            self.add([(far_links.count() as f32 * outlook.rain_chance).sqrt()]);
        }
    }

    /// What the best next commands cost, and how many cells the routes reach, with and without links.
    fn add_routes(&mut self, outlook: &mut Outlook, cell: Point) {
        let mut costs = outlook.next_costs(0, cell);
        let waiting = costs[0];
        costs.sort_by(f32::total_cmp);
        self.add([waiting, costs[0], costs[1], costs[2], costs[3]].map(f32::sqrt));

        let [mut reach, mut calm] = [Window::EMPTY.with([cell]); 2];
        for tick in 1..TICKS {
            reach = outlook.advance(reach, tick);
            calm = outlook.advance(calm, tick) - outlook.exposed[tick];
            self.add([reach, calm].map(roominess));
        }
        self.add([f32::from(reach.is_empty())]);
    }

    /// How near the rival is, and where the player can go if the rival stands, or wins every race.
    fn add_races(&mut self, outlook: &Outlook, cell: Point, rival: Point) {
        self.add([1, 2, 3].map(|steps| f32::from(cell.steps_to(rival) == steps)));
        self.add([f32::from(outlook.field.blast(cell).contains(rival))]);

        let standing = Window::EMPTY.with([rival]) - outlook.forecast.flames[0];
        let mut theirs = standing;
        let [mut past, mut ahead] = [Window::EMPTY.with([cell]); 2];
        for tick in 1..TICKS {
            theirs = outlook.advance(theirs, tick);
            past = outlook.advance(past, tick) - standing;
            ahead = (outlook.advance(ahead, tick) - theirs) | (ahead & outlook.forecast.safe[tick]);
            if tick != 3 {
                self.add([past, ahead].map(roominess));
            }
        }
        self.add([roominess(theirs)]);
    }

    /// What it adds to the best route's cost to avoid the rival's cell, or every cell that it can contest.
    fn add_blocks(&mut self, outlook: &mut Outlook, cell: Point, rival: Point) {
        let costs = outlook.next_costs(0, cell);
        let best = outlook.route_cost(0, cell) - outlook.hazard(0, cell);
        self.add([0, 1].map(|berth| {
            let keeps_clear = |command: Command| {
                command == Command::Wait || command.destination(cell).steps_to(rival) > berth
            };
            let clear = Command::ALL
                .into_iter()
                .zip(costs)
                .filter(|&(command, _)| keeps_clear(command));
            (clear.map(|(_, cost)| cost).fold(1.0, f32::min) - best)
                .max(0.0)
                .sqrt()
        }));
    }
}

/// Grows quickly over the first few cells, which matter most.
fn roominess(cells: Window) -> f32 {
    let count = cells.count() as f32;
    1.5 * count / (count + 3.0)
}
