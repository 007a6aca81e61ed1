//! Signs that the games tell less than their number suggests.

use std::collections::HashMap;

use super::warnings::last_part;
use crate::{Played, Source, Standings};

/// Fewer show no pattern.
const ENOUGH: usize = 10;

/// Only the seat or the map decides these, and `--map random` is the remedy.
pub(super) fn of(standings: &Standings) -> Vec<String> {
    let maps = standings
        .league
        .maps()
        .iter()
        .zip(0..)
        .filter(|(map, _)| **map != Source::Random);
    let on_map = |(map, number): (&Source, u32)| {
        let is_sound = |game: &&Played| {
            game.map == number && game.seats.iter().all(|seat| seat.trouble.is_none())
        };
        let games = Vec::from_iter(standings.games.iter().copied().filter(is_sound));
        let finding = repeats(&games).or_else(|| seat_decides(&games))?;
        Some(format!(
            "on {}, {finding}; --map random gives each pair a fresh map.",
            last_part(map.name())
        ))
    };
    maps.filter_map(on_map).collect()
}

fn seat_decides(games: &[&Played]) -> Option<String> {
    let (mut open, mut pairs, mut swept) = (HashMap::new(), 0, [0; 2]);
    for game in games.iter().filter(|game| game.seats.len() == 2) {
        let [a, b] = [0, 1].map(|seat| game.seats[seat].version);
        let winner = (0..2).find(|&seat| game.half_points(seat) == 2);
        if let Some(earlier) = open.insert((a.min(b), a.max(b), game.seed), winner) {
            pairs += 1;
            winner
                .filter(|_| earlier == winner)
                .iter()
                .for_each(|&seat| swept[seat] += 1);
        }
    }
    let seat = (0..2).find(|&seat| pairs >= ENOUGH && 2 * swept[seat] > pairs)?;
    Some(format!(
        "the seat decides: the {} won both games in {} of {pairs} pairs",
        ["first", "second"][seat],
        swept[seat]
    ))
}

/// A repeat has the scores and the numbers of moves of the last game of its bots in its seats.
fn repeats(games: &[&Played]) -> Option<String> {
    let (mut latest, mut compared, mut same) = (HashMap::new(), 0, 0);
    for &game in games {
        let seats = Vec::from_iter(game.seats.iter().map(|seat| seat.version));
        if let Some(earlier) = latest.insert(seats, game) {
            let mut seats = earlier.seats.iter().zip(&game.seats);
            compared += 1;
            same += usize::from(
                seats.all(|(a, b)| (a.score, a.times.moves) == (b.score, b.times.moves)),
            );
        }
    }
    (compared >= ENOUGH && 2 * same > compared)
        .then(|| format!("{same} of {} games repeat an earlier one", games.len()))
}
