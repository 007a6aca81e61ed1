//! Plays rounds of Bomb within one process, and reports how the first player fares.
//!
//! ```text
//! cargo bench --bench bomb_bot_match -- [--rounds N] [--seed N] [--map FILE]... PLAYER...
//! ```
//!
//! A player is a level of `bomb_bot`, or `still`. The games take turns over those maps that have
//! enough spawns. A lone player plays only until sudden death.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bomb_bot::{Bot, Level};
use bomb_rules::wire::{Message, State};
use bomb_rules::{Command, Map, Round};
use gridarena_tests::project_file;
use lexopt::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// As on the server, the same bots play this many rounds on one map.
const ROUNDS_PER_GAME: usize = 6;

/// Players who are walled into one cell each never die, so their round is called a draw.
const LONGEST_SUDDEN_DEATH: u32 = 10_000;

struct Match {
    /// `None` stands still.
    players: Vec<Option<Level>>,
    maps: Vec<Map>,
    rounds: u64,
    seed: u64,
}

#[derive(Default)]
struct Tally {
    rounds: usize,
    decided: usize,
    wins: usize,
    early_wins: usize,
    early_deaths: usize,
    points: u32,
    all_points: u32,
    decisions: Vec<Duration>,
}

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --benches` passes no `--bench`, and should not wait for a match.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let contest = read_arguments()?;
    let mut tally = Tally::default();
    let games = (0..contest.rounds).step_by(ROUNDS_PER_GAME);
    for (first_round, map) in games.zip(contest.maps.iter().cycle()) {
        let mut rng = ChaCha8Rng::seed_from_u64(contest.seed);
        rng.set_stream(first_round);
        let bot = |level: &Option<Level>| level.map(|level| Bot::new(level, rng.random()));
        let mut bots: Vec<_> = contest.players.iter().map(bot).collect();
        for _ in (first_round..contest.rounds).take(ROUNDS_PER_GAME) {
            play(map, &mut bots, &mut rng, &mut tally);
        }
    }
    tally.print();
    Ok(())
}

fn read_arguments() -> Result<Match, Box<dyn Error>> {
    let (mut players, mut paths, mut rounds, mut seed) = (Vec::new(), Vec::new(), 100, 0);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("rounds") => rounds = parser.value()?.parse()?,
            Long("seed") => seed = parser.value()?.parse()?,
            Long("map") => paths.push(PathBuf::from(parser.value()?)),
            Long("bench") => {}
            Value(name) if name == "still" => players.push(None),
            Value(name) => players.push(Some(name.parse()?)),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if players.is_empty() {
        players = vec![Some(Level::default()), Some(Level::Medium)];
    }
    if paths.is_empty() {
        paths.extend(
            ["duel", "arena", "maze", "octagon"].map(|name| format!("maps/bomb/{name}.map").into()),
        );
    }
    let mut maps = Vec::new();
    for path in paths {
        // Cargo runs a benchmark in its own package, not where the user stands.
        let in_file = |error: &dyn Error| format!("{}: {error}", path.display());
        let bytes = fs::read(project_file("").join(&path)).map_err(|error| in_file(&error))?;
        maps.push(Map::parse(&bytes).map_err(|error| in_file(&error))?);
    }
    maps.retain(|map| map.spawns().count() >= players.len());
    if maps.is_empty() {
        return Err("no map has a spawn for every player".into());
    }
    Ok(Match {
        players,
        maps,
        rounds,
        seed,
    })
}

fn play(map: &Map, bots: &mut [Option<Bot>], rng: &mut ChaCha8Rng, tally: &mut Tally) {
    let mut round = Round::new(map, bots.len(), rng);
    let mut commands = vec![Command::Wait; bots.len()];
    let overtime = if bots.len() == 1 {
        0
    } else {
        LONGEST_SUDDEN_DEATH
    };
    while round.tick() < map.tick_limit().saturating_add(overtime) {
        round.begin_tick(rng);
        round.run_commands(&commands, rng);
        if round.is_over() {
            break;
        }
        for (id, _) in round.living() {
            let Some(bot) = &mut bots[id] else { continue };
            let message = Message::State(Box::new(State::of(&round, id)));
            let start = Instant::now();
            bot.observe(message);
            commands[id] = bot.decide().expect("a state gets an answer");
            tally.decisions.extend((id == 0).then(|| start.elapsed()));
        }
        let first_died = round
            .burn_fuses()
            .deaths
            .iter()
            .any(|death| death.player == 0);
        tally.early_deaths += usize::from(first_died && !round.in_sudden_death());
    }
    for bot in bots.iter_mut().flatten() {
        bot.observe(Message::RoundEnd);
    }
    tally.add(&round);
}

impl Tally {
    fn add(&mut self, round: &Round) {
        let won = round.winner() == Some(0);
        self.rounds += 1;
        self.decided += usize::from(round.winner().is_some());
        self.wins += usize::from(won);
        self.early_wins += usize::from(won && !round.in_sudden_death());
        self.points += round.players()[0].points;
        self.all_points += round
            .players()
            .iter()
            .map(|player| player.points)
            .sum::<u32>();
    }

    fn print(mut self) {
        println!(
            "wins                       {}",
            share(self.wins, self.rounds)
        );
        println!(
            "wins of decided rounds     {}",
            share(self.wins, self.decided)
        );
        println!(
            "wins before sudden death   {}",
            share(self.early_wins, self.rounds)
        );
        println!(
            "deaths before sudden death {}",
            share(self.early_deaths, self.rounds)
        );
        println!(
            "points                     {} of {}",
            self.points, self.all_points
        );
        self.decisions.sort_unstable();
        if let Some(slowest) = self.decisions.last() {
            let count = self.decisions.len();
            let mean = self.decisions.iter().sum::<Duration>() / count as u32;
            let p99 = self.decisions[count * 99 / 100];
            println!(
                "decisions                  {count}: mean {mean:.1?}, 99% {p99:.1?}, slowest {slowest:.1?}"
            );
        }
    }
}

/// A share with its 95% Wilson interval.
fn share(count: usize, total: usize) -> String {
    const Z: f64 = 1.96;
    if total == 0 {
        return "0 of 0".to_owned();
    }
    let (hits, n) = (count as f64, total as f64);
    let centre = (hits + Z * Z / 2.0) / (n + Z * Z);
    let margin = Z / (n + Z * Z) * (hits * (n - hits) / n + Z * Z / 4.0).sqrt();
    let [share, low, high] =
        [hits / n, centre - margin, centre + margin].map(|part| 100.0 * part.max(0.0));
    format!("{count} of {total}: {share:.1}% ({low:.1} to {high:.1})")
}
