//! Estimates a player's chance of dying soon.
//!
//! The present tick's share is known exactly. The rest is a logistic function of a few features.

use bomb_rules::Command;
use grid_core::{Bitboard, Point};

use super::outlook::Outlook;
use crate::forecast::TICKS;
use crate::hard::weights;
use crate::hard::window::Window;

/// A cell's chance of a new bomb at about the time when most rounds are decided.
const USUAL_RAIN: f32 = 0.05;
/// Lighter rain counts as this, so that on a large map the places still differ by more than noise.
const LEAST_RAIN: f32 = 0.002;

/// What a player faces who has just moved, before it is known where this tick's bombs have landed.
#[derive(Clone, Copy)]
pub(super) struct Risk {
    /// The chance of dying in this very tick, by a flame or one link.
    pub now: f32,
    /// The chance of dying in this tick or one of the next few.
    pub soon: f32,
}

impl Risk {
    /// The risk on `cell`, with the `rival`'s cell if there is one.
    pub fn on(cell: Point, rival: Option<Point>, outlook: &mut Outlook) -> Self {
        if outlook.forecast.flames[0].contains(cell) {
            return Self {
                now: 1.0,
                soon: 1.0,
            };
        }
        let now = outlook.hazard(0, cell);
        let later = if outlook.forecast.safe[0].contains(cell) {
            1.0 / (1.0 + (-log_odds(cell, rival, outlook)).exp())
        } else {
            weights::DOOM_FADE.powi(outlook.forecast.lifetime(cell) as i32)
        };
        Self {
            now,
            soon: now + (1.0 - now) * later,
        }
    }
}

fn log_odds(cell: Point, rival: Option<Point>, outlook: &mut Outlook) -> f32 {
    let costs = outlook.next_costs(0, cell);
    let rain = outlook.rain_chance.max(LEAST_RAIN) / USUAL_RAIN;
    weights::RISK_BASE
        + weights::RISK_OF_RAIN * rain.ln()
        + from_routes(costs)
        + from_place(outlook, cell)
        + rival.map_or(0.0, |rival| from_rival(outlook, cell, rival, costs))
}

/// The second best route counts too, as a new bomb may close the best.
fn from_routes(mut costs: [f32; 5]) -> f32 {
    costs.sort_unstable_by(f32::total_cmp);
    weights::RISK_OF_BEST_ROUTE * costs[0].sqrt() + weights::RISK_OF_SECOND_ROUTE * costs[1].sqrt()
}

fn from_place(outlook: &Outlook, cell: Point) -> f32 {
    let (field, here) = (&outlook.field, Window::EMPTY.with([cell]));
    let advance = |cells, tick| outlook.advance(cells, tick);
    let near_reach = (1..=2).fold(here, advance);
    let far_reach = (3..TICKS).fold(near_reach, advance);
    let ground = (0..2).fold(here, |cells, _| cells.grown() & field.floor());
    weights::RISK_OF_NEAR_ROOM * roominess(near_reach)
        + weights::RISK_OF_FAR_ROOM * roominess(far_reach)
        + weights::RISK_OF_GROUND * ground.count() as f32
        + weights::RISK_ON_BOMB * f32::from(field.mined().contains(cell))
}

/// `costs` are those of the routes that start with each command.
fn from_rival(Outlook { field, .. }: &Outlook, cell: Point, rival: Point, costs: [f32; 5]) -> f32 {
    let least = |is_open: &dyn Fn(Command) -> bool| {
        let routes = Command::ALL.into_iter().zip(costs);
        let open = routes.filter(|&(command, _)| is_open(command));
        open.map(|(_, cost)| cost).fold(1.0, f32::min)
    };
    let is_uncontested = |command: Command| {
        command == Command::Wait || command.destination(cell).steps_to(rival) > 1
    };
    let detour = least(&is_uncontested) - least(&|_| true);
    weights::RISK_OF_DETOUR * detour.sqrt()
        + weights::RISK_IN_LINE * f32::from(field.blast(cell).contains(rival))
}

/// Grows quickly over the first few cells, which matter most.
fn roominess(cells: Window) -> f32 {
    let count = cells.count() as f32;
    count / (count + 3.0)
}

#[cfg(test)]
mod tests {
    use bomb_rules::{Bomb, Field};

    use super::*;

    /// The risk on the second cell of a corridor of `length` cells, whose first has a new bomb.
    fn risk_in_corridor(length: i32, rain_chance: f32) -> f32 {
        let floor = (0..length).map(|col| Point::new(0, col)).collect();
        let mut field = Field::new(floor, Window::EMPTY);
        field.lay(Bomb::new(Point::new(0, 0), None));
        let outlook = &mut Outlook::new(field, &Window::EMPTY, rain_chance);
        Risk::on(Point::new(0, 1), None, outlook).soon
    }

    #[test]
    fn the_risk_grows_with_the_rain_and_falls_with_room() {
        assert!(risk_in_corridor(8, 0.01) < risk_in_corridor(8, 0.05));
        assert!(risk_in_corridor(8, 0.05) < risk_in_corridor(4, 0.05));
    }

    #[test]
    fn no_way_out_is_nearly_sure_death_however_light_the_rain() {
        assert!(risk_in_corridor(3, 0.0001) > 0.9);
    }
}
