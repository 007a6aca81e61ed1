//! Reads the map or the saved game, and checks the flags against it, before anything is started.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cli::{Error, Usage};

use crate::Options;
use crate::maps::NamedMap;
use crate::pace::Pace;
use crate::saved_game::{MAX_RECORD_BYTES, SavedGame};
use crate::settings::Settings;

/// The rounds of a game in the original contest.
const USUAL_ROUNDS: u32 = 6;

/// How the first game begins.
pub(crate) struct Setup {
    pub(crate) settings: Settings,
    pub(crate) saved_game: Option<SavedGame>,
    /// It starts by itself with this many players. On the screen, a key may start it instead.
    pub(crate) starts_with: Option<usize>,
}

impl Setup {
    pub(crate) fn new(options: &Options, on_screen: bool) -> Result<Self, Error> {
        check_record(options).map_err(Usage)?;
        let saved_game = match &options.from {
            Some((path, turn)) => Some(read_saved_game(path, *turn)?),
            None => None,
        };
        let header = saved_game.as_ref().map(SavedGame::header);
        let map = match header {
            Some(header) => NamedMap::new(&header.map, header.arena.clone()),
            None => NamedMap::choose(options.map.as_deref())?,
        };
        let settings = Settings {
            map: Arc::new(map),
            pace: Pace {
                interval: options.tick,
                lockstep: options.lockstep,
            },
            rounds: (options.rounds.or(header.map(|h| h.rounds))).unwrap_or(USUAL_ROUNDS),
            seed: (options.seed.or(header.map(|h| h.seed)))
                .unwrap_or_else(|| cli::random_seed(1_000_000_000)),
        };
        let starts_with = (options.players)
            .or(saved_game.as_ref().map(SavedGame::players))
            .or(match options.bots.len() {
                _ if on_screen => None,
                0 => Some(2),
                bots => Some(bots),
            });
        let setup = Self {
            settings,
            saved_game,
            starts_with,
        };
        setup.check(options, on_screen).map_err(Usage)?;
        Ok(setup)
    }

    fn check(&self, options: &Options, on_screen: bool) -> Result<(), String> {
        if options.human && !on_screen {
            return Err(
                "--human needs the screen: a terminal, with no --headless or --json".into(),
            );
        }
        let reserved = options.bots.len() + usize::from(options.human);
        let needed = reserved.max(self.starts_with.unwrap_or(0));
        if let Some(game) = &self.saved_game {
            let (players, round) = (game.players(), game.round_number());
            if needed != players || self.starts_with != Some(players) {
                let asked = options.players.filter(|&n| n != players).unwrap_or(needed);
                return Err(format!(
                    "that turn's round has {players} players, not {asked}"
                ));
            }
            if self.settings.rounds < round {
                return Err(format!(
                    "that turn is in round {round}, so --rounds needs as many"
                ));
            }
        }
        let NamedMap { name, seats, .. } = &*self.settings.map;
        if needed > *seats {
            return Err(format!(
                "{needed} players are asked for, but the map {name} has spawns for {seats}"
            ));
        }
        if options.private_seats && needed > reserved && !on_screen {
            return Err(format!(
                "with --private-seats nobody can join, so give a --bot for each of the {needed} players"
            ));
        }
        Ok(())
    }
}

fn read_saved_game(path: &Path, turn: u64) -> Result<SavedGame, Error> {
    let refused = |error| cli::at(cli::input_name(path), error);
    let file = cli::read_input(path, MAX_RECORD_BYTES)?;
    SavedGame::parse(file, turn).map_err(refused)
}

fn check_record(options: &Options) -> Result<(), String> {
    let record = options.record.as_ref();
    let Some(record) = record.filter(|_| !options.records_to_stdout()) else {
        return Ok(());
    };
    let bots = options.bots.iter();
    let bot_files = bots.flat_map(|bot| launch::named_files(&bot.line));
    let mut inputs = (options.map.iter().map(|map| ("the map", map.clone())))
        .chain((options.from.iter()).map(|(path, _)| ("the game of --from", path.clone())))
        .chain(bot_files.map(|file| ("a bot's file", file)));
    let is_hit = |(_, input): &(&str, PathBuf)| cli::would_overwrite(record, input);
    match inputs.find(is_hit) {
        Some((role, _)) => Err(format!(
            "--record {} would overwrite {role}",
            record.display()
        )),
        None => Ok(()),
    }
}
