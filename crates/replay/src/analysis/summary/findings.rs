//! What a bot's author could change, with the counts that show it.

use std::collections::BTreeSet;

use formats::analysis::Habit;

use super::loss::Loss;
use crate::analysis::habit::{cure, deed};
use crate::analysis::index::Kept;

/// A habit is named if it shows in at least one loss in this many.
const RAREST: usize = 3;
/// A seat is named if its share of losses lies this many standard deviations above the others'.
const SIGNIFICANT: f64 = 2.0;

/// Each finding as two lines: the habits, the costliest first, and then the seat.
pub(super) fn all(games: &[Kept], losses: &[Loss]) -> Vec<String> {
    let mut habits = Vec::from_iter(Habit::ALL.into_iter().filter_map(|it| habit(it, losses)));
    habits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let habits = habits.into_iter().map(|(_, finding)| finding);
    let results = Vec::from_iter(games.iter().map(|game| (game.seat, game.is_lost)));
    habits.chain(seat(&results)).collect()
}

/// The share of the board that a habit has to cost in a game. A strong bot stays below it.
fn least_share(habit: Habit) -> f64 {
    match habit {
        Habit::WastedRoom => 0.01,
        Habit::LateForMiddle | Habit::OpenWall | Habit::SafeGround => 0.04,
    }
}

/// What `habit` cost in all, and the finding.
fn habit(habit: Habit, losses: &[Loss]) -> Option<(f64, String)> {
    let cost = |loss: &Loss| {
        let cost = *loss.habits.get(&habit)?;
        (cost >= least_share(habit) * loss.area as f64).then_some(cost)
    };
    let costs = Vec::from_iter(losses.iter().filter_map(cost));
    let (count, total) = (costs.len(), costs.iter().sum::<f64>());
    let finding = format!(
        "  It {} in {count} of {} losses, for {:.0} cells of lead in each.\n    {}\n",
        deed(habit),
        losses.len(),
        total / count as f64,
        cure(habit)
    );
    (count * RAREST >= losses.len()).then_some((total, finding))
}

/// The seat from which it loses most, unless that could be luck. Each result is a seat, and whether it lost.
fn seat(results: &[(usize, bool)]) -> Option<String> {
    let record = |is_counted: &dyn Fn(usize) -> bool| {
        let games = results.iter().filter(|(seat, _)| is_counted(*seat));
        let lost = games.clone().filter(|(_, is_lost)| *is_lost);
        [lost.count() as f64, games.count() as f64]
    };
    let compared = |seat| {
        let ([lost, games], [others_lost, others]) =
            (record(&|it| it == seat), record(&|it| it != seat));
        let share = (lost + others_lost) / (games + others);
        let spread = (share * (1.0 - share) * (1.0 / games + 1.0 / others)).sqrt();
        let excess = (lost / games - others_lost / others) / spread;
        let finding = format!(
            "  It lost {lost} of {games} games as player {}, and {others_lost} of {others} otherwise.\n    \
             Test from that seat. If its rivals lose there too, the map is to blame.\n",
            seat + 1
        );
        (excess >= SIGNIFICANT).then_some((excess, finding))
    };
    let seats = BTreeSet::from_iter(results.iter().map(|&(seat, _)| seat));
    let worst = seats
        .into_iter()
        .filter_map(compared)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    worst.map(|(_, finding)| finding)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_seat_is_named_only_if_luck_does_not_explain_it() {
        let of_ten_each = |lost: [usize; 2]| {
            seat(&Vec::from_iter(
                (0..20).map(|game| (game % 2, game / 2 < lost[game % 2])),
            ))
        };
        let finding = of_ten_each([2, 8]).unwrap();
        assert!(finding.contains("8 of 10 games as player 2, and 2 of 10 otherwise"));
        assert_eq!(
            [[4, 6], [10, 10], [0, 0]].map(of_ten_each),
            [None, None, None]
        );
    }

    #[test]
    fn a_habit_is_named_only_if_it_is_costly_and_common() {
        let finding = |costs: [f64; 4]| {
            let losses = costs.map(|cost| Loss {
                habits: BTreeMap::from([(Habit::OpenWall, cost)]),
                area: 250,
                ..Loss::default()
            });
            all(&[], &losses).concat()
        };
        assert!(
            finding([30.0, 20.0, 9.0, 0.0])
                .contains("left a wall open in 2 of 4 losses, for 25 cells")
        );
        assert_eq!(finding([90.0, 9.0, 9.0, 9.0]), "");
    }
}
