//! A match between two sets of weights, with no referee's process to wait for.

use filler_player::{Level, Player, Settings};
use filler_rules::{Driver, Map, Pieces, Seat};

use crate::Result;

/// Prints the first player's share. A player is a list such as `effort=2,risk=0`, or `level=medium`.
pub fn run(games: u32, seed: u32, players: [&str; 2], maps: &[Map]) -> Result {
    let players = [settings(players[0])?, settings(players[1])?];
    let pair = |(number, map): (u32, &Map)| {
        let seed = u64::from(seed) << 32 | u64::from(number);
        let points = Seat::ALL.map(|seat| play(map, seed, &players, seat));
        (points[0] + points[1]) / 2.0
    };
    let shares = Vec::from_iter((0..games.div_ceil(2)).zip(maps.iter().cycle()).map(pair));
    let count = shares.len() as f64;
    let share = shares.iter().sum::<f64>() / count;
    let squares: f64 = shares.iter().map(|it| (it - share).powi(2)).sum();
    let margin = 1.96 * squares.sqrt() / count;
    let [elo, low, high] = [share, share - margin, share + margin]
        .map(|share| 400.0 * (share / (1.0 - share)).log10());
    println!(
        "{:.1}% of {}: {elo:+.0} Elo ({low:+.0} to {high:+.0})",
        100.0 * share,
        2.0 * count
    );
    Ok(())
}

fn settings(changes: &str) -> Result<Settings> {
    let mut settings = Settings {
        watch_clock: false,
        ..Settings::default()
    };
    for change in changes.split_terminator(',') {
        match change.split_once('=').ok_or("a change is NAME=VALUE")? {
            ("level", "medium") => settings.level = Level::Medium,
            ("effort", value) => settings.effort = value.parse()?,
            (name, value) => {
                let weight = settings.weights.by_name(name);
                *weight.ok_or(format!("there is no weight {name}"))? = value.parse()?;
            }
        }
    }
    Ok(settings)
}

/// The points that the first of `players` takes from `seat`.
fn play(map: &Map, seed: u64, players: &[Settings; 2], seat: Seat) -> f64 {
    let mut players = players
        .clone()
        .map(|settings| Player::new(Settings { seed, ..settings }));
    players
        .iter_mut()
        .for_each(|player| player.set_dialect(map.dialect()));
    let mut pieces = Pieces::new(map, seed.into());
    let mut game = Driver::new(map.dialect().into(), map.board());
    game.play_out(
        |_| pieces.deal(),
        |board, mover, piece| players[usize::from(mover != seat)].choose(board, mover, piece),
    );
    game.winner()
        .map_or(0.5, |winner| f64::from(winner == seat))
}
