//! Plays games of Bomb off the clock, and reports how the first player fares.
//!
//! `docs/bomb-bot.md` lists the players. The games take turns over those maps that have enough
//! spawns. A lone player plays only until sudden death.

mod player;
mod tally;

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use bomb_rules::{Command, Driver, Map, Round};
use clap::Parser;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::player::Player;
use self::tally::{Story, Tally};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Plays games of Bomb off the clock, and reports how the first player fares
#[derive(Parser)]
struct Match {
    /// One for each seat, such as: hard medium
    #[arg(required = true)]
    players: Vec<String>,
    /// A map; repeatable [default: four of maps/bomb]
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// The number of games
    #[arg(long, default_value = "10")]
    games: u64,
    /// The rounds of each game
    #[arg(long, default_value = "6")]
    rounds: u32,
    /// Another seed gives other games
    #[arg(long, default_value = "0")]
    seed: u64,
}

fn main() -> ExitCode {
    match play_match(&Match::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli::report("match", error);
            ExitCode::FAILURE
        }
    }
}

fn read_maps(contest: &Match) -> Fallible<Vec<Map>> {
    let mut paths = contest.maps.clone();
    if paths.is_empty() {
        let names = ["duel", "arena", "maze", "octagon"];
        paths.extend(names.map(|name| format!("maps/bomb/{name}.map").into()));
    }
    let mut maps = Vec::new();
    for path in paths {
        let in_file = |error: &dyn Error| format!("{}: {error}", path.display());
        let bytes = fs::read(&path).map_err(|error| in_file(&error))?;
        maps.push(Map::parse(&bytes).map_err(|error| in_file(&error))?);
    }
    maps.retain(|map| map.spawns().count() >= contest.players.len());
    if maps.is_empty() {
        return Err("no map has a spawn for every player".into());
    }
    Ok(maps)
}

fn play_match(contest: &Match) -> Fallible<()> {
    let mut tally = Tally::default();
    for (game, map) in (0..contest.games).zip(read_maps(contest)?.iter().cycle()) {
        let mut rng = ChaCha8Rng::seed_from_u64(contest.seed);
        rng.set_stream(game);
        let seated = contest
            .players
            .iter()
            .map(|name| Player::new(name, rng.random()));
        let mut players = seated.collect::<Fallible<Vec<_>>>()?;
        let rounds = (0..contest.rounds).map(|_| play_round(map, &mut players, &mut rng));
        tally.add_game(&rounds.collect::<Fallible<Vec<_>>>()?);
    }
    Ok(cli::print(tally.to_string())?)
}

fn play_round(map: &Map, players: &mut [Player], rng: &mut ChaCha8Rng) -> Fallible<(Round, Story)> {
    let mut driver = Driver::new(Round::new(map, players.len(), rng));
    let (mut story, mut failure) = (Story::default(), None);
    while players.len() > 1 || driver.round().tick() < map.tick_limit() {
        let blasts = driver.play_tick(rng, |round, id| {
            let start = Instant::now();
            let command = players[id].answer(round, id).unwrap_or_else(|error| {
                failure = Some(error);
                Command::Wait
            });
            if id == 0 {
                story.add_move(round, command, start.elapsed());
            }
            command
        });
        if let Some(error) = failure {
            return Err(format!("a peer has stopped answering: {error}").into());
        }
        let Some(blasts) = blasts else { break };
        story.add_deaths(driver.round(), &blasts.deaths);
        for death in blasts.deaths {
            players[death.player].die()?;
        }
    }
    for player in players {
        player.end_round()?;
    }
    Ok((driver.round().clone(), story))
}
