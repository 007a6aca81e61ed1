//! What the flags ask for, once they are checked against each other.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cli::{Error, Usage};
use entrant::Entry;
use formats::Game;
use launch::Spec;
use league::report::{Selection, Style};
use league::{Format, Map, Rules, Settings, Source, Tuning};
use statistics::Sprt;

use crate::contest::{Aim, Contest};
use crate::field::Sources;
use crate::finals::Finals;
use crate::flags::{Args, MOST_GAMES, PlayFlags, ResultFlags, RuleFlags};
use crate::games;
use crate::ladder::Climb;
use crate::rerun::Rerun;
use crate::results::Output;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_GAMES_WITH_SPRT: u64 = 20_000;
const DEFAULT_GAMES_OF_CHALLENGE: u64 = 400;
const DEFAULT_GAMES_OF_TUNING: u64 = 2000;
const DEFAULT_GAMES_OF_MATCH: u64 = 4;
const DEFAULT_TOP: usize = 8;
/// A test for a smaller gain would seldom end within a challenge's games.
const LADDER_TEST: Sprt = Sprt {
    elo0: 0.0,
    elo1: 50.0,
};

pub(crate) enum Job {
    Play(Box<Contest>),
    Report(Vec<PathBuf>),
    Rerun(Rerun),
    Finals(Finals),
}

impl Args {
    pub(crate) fn checked(mut self) -> Result<(Job, Output), Error> {
        let (name, record) = (self.game.unwrap_or_default(), self.results.record.take());
        let mut output = self.results.checked()?;
        let finals = (name == "finals").then(|| {
            (
                self.play.top.take().unwrap_or(DEFAULT_TOP),
                self.play.games.take().unwrap_or(DEFAULT_GAMES_OF_MATCH),
            )
        });
        let has_play_flags =
            self.play != PlayFlags::default() || self.rules != RuleFlags::default();
        let job = match (&*name, &self.operands[..]) {
            ("report" | "rerun", _) if has_play_flags => {
                Err(format!("{name} takes only the flags for the results"))
            }
            ("finals", _) if has_play_flags || output.csv => Err("finals takes --top, --games, and the flags for JSON and the site: the rest is the league's".to_owned()),
("finals", [log]) if record.is_none() => finals.map(|(top, games)| Job::Finals(Finals { log: log.into(), top, games })).ok_or_else(String::new),
("finals", [] | [_, _, ..]) => Err("finals needs one log; `cat` joins those of shards".to_owned()),
("rerun", [log, number]) => {
                let number = number.to_str().and_then(|number| number.parse().ok());
                let rerun = number.map(|number| {
                    Job::Rerun(Rerun {
                        log: log.into(),
                        number,
                        record,
                    })
                });
                rerun.ok_or("the number of a game is a whole number".to_owned())
            }
            ("rerun", _) => Err("rerun needs a log and the number of a game".to_owned()),
            _ if record.is_some() => {
                Err("--record is for rerun; --site keeps a tournament's games".to_owned())
            }
            ("report", []) => Err("report needs a log".to_owned()),
            ("report", logs) => Ok(Job::Report(logs.iter().map(PathBuf::from).collect())),
            (name, operands) => match Game::named(name) {
                Some(game) => Ok(Job::Play(Box::new(
                    self.play.checked(game, self.rules, operands, &mut output)?,
                ))),
                None => Err(format!(
                    "the first argument must be {}, finals, rerun or report",
                    Game::ALL.map(Game::name).join(", ")
                )),
            },
        };
        Ok((job.map_err(Usage)?, output))
    }
}

impl ResultFlags {
    fn checked(self) -> Result<Output, Usage> {
        let selection = |flag| match flag {
            None => Selection::None,
            Some(None) => Selection::All,
            Some(Some(label)) => Selection::Of(label),
        };
        refuse([(
            self.site_mb.is_some() && self.site.is_none() && self.serve.is_none(),
            "--site-mb goes with --site",
        )])?;
        Ok(Output {
            json: self.json,
            csv: self.csv,
            title: self.title,
            style: Style {
                losses: selection(self.losses),
                faults: selection(self.faults),
                sprt: self.sprt,
            },
            site: self.site,
            site_mb: self.site_mb,
            address: self.serve,
        })
    }
}

impl RuleFlags {
    fn rules(&self, game: Game) -> Result<Rules, Usage> {
        let of_one_game = [
            (self.strict, "--strict", Game::Filler),
            (self.no_strict, "--no-strict", Game::Filler),
            (self.stop_when_decided, "--stop-when-decided", Game::Filler),
            (self.rounds.is_some(), "--rounds", Game::Bomb),
        ];
        if let Some((_, flag, owner)) = of_one_game
            .into_iter()
            .find(|&(is_given, _, owner)| is_given && owner != game)
        {
            return Err(Usage(format!(
                "{flag} is for the other game, {}",
                owner.name()
            )));
        }
        Ok(Rules {
            move_ms: milliseconds(self.time),
            wrap: self.no_strict,
            stop_when_decided: self.stop_when_decided,
            rounds: self.rounds,
            cpu_ms: milliseconds(self.cpu),
            memory_mb: self.memory,
            sandbox: false,
            startup_ms: milliseconds(self.startup),
        })
    }
}

impl PlayFlags {
    fn checked(
        self,
        game: Game,
        flags: RuleFlags,
        operands: &[OsString],
        output: &mut Output,
    ) -> Result<Contest, Error> {
        let is_stdin = |path: &PathBuf| path.as_os_str() == "-";
        let aim = match (&self.ladder, self.tune) {
            (Some(_), _) => Aim::Climb(Climb {
                name: self.version_name,
                test: output.style.sprt.take().unwrap_or(LADDER_TEST),
            }),
            (_, Some(template)) => Aim::Tune(template),
            _ => Aim::Rate,
        };
        let (seats, has_sprt) = (self.seats.unwrap_or(2), output.style.sprt.is_some());
        let is_contest = self.roster.is_some() || self.entrants.is_some();
        let rules = flags.rules(game)?;
        refuse([
            (
                self.log.as_ref().is_some_and(is_stdin),
                "--log needs a file, since the log is also read",
            ),
            (
                self.roster.as_ref().is_some_and(is_stdin) && self.maps.iter().any(is_stdin),
                "the roster and a map cannot both be on stdin",
            ),
            (
                !(flags.exposed.is_empty() || flags.sandbox || is_contest && !flags.no_sandbox),
                "--expose goes with --sandbox",
            ),
            (self.top.is_some(), "--top is for finals"),
            (seats > 2 && !game.has_tables(), "this game seats two bots"),
            (
                has_sprt && self.shard.is_some(),
                "a shard sees too little for --sprt: give that to report",
            ),
            (has_sprt && seats > 2, "--sprt needs games of two bots"),
        ])?;
        let entry = |operand: &OsString| {
            let text = operand
                .to_str()
                .ok_or_else(|| Usage(format!("{} is not UTF-8", operand.display())))?;
            Entry::new(Spec::parse(text)).map_err(|mistake| Usage(mistake.to_owned()))
        };
        let (format, usual_games, operands) = match &aim {
            Aim::Rate => (
                Format::League,
                if has_sprt {
                    DEFAULT_GAMES_WITH_SPRT
                } else {
                    DEFAULT_GAMES
                },
                operands.iter().map(entry).collect::<Result<_, _>>()?,
            ),
            Aim::Climb(_) => (
                Format::Ladder,
                DEFAULT_GAMES_OF_CHALLENGE,
                vec![entry(&self.ladder.unwrap_or_default().into())?],
            ),
            Aim::Tune(template) => {
                let start = entry(&template.command(&template.starts()).into())?;
                (
                    Format::Tuning,
                    DEFAULT_GAMES_OF_TUNING,
                    vec![Entry {
                        name: Tuning::START.to_owned(),
                        is_named: true,
                        ..start
                    }],
                )
            }
        };
        let maps = match format {
            Format::Ladder | Format::Tuning if self.maps.is_empty() => vec![Map::random()],
            _ => read_maps(&self.maps, game, seats)?,
        };
        Ok(Contest {
            aim,
            settings: Settings {
                game,
                format,
                maps,
                gauntlet: self.gauntlet,
                seed: self.seed.unwrap_or(1),
                rules,
                seats,
            },
            sources: Sources::new(self.roster, self.entrants, operands)?,
            games: self
                .games
                .or((self.minutes.is_none() || format == Format::Ladder).then_some(usual_games)),
            time: self
                .minutes
                .map(|minutes| Duration::from_secs_f64(60.0 * minutes)),
            watches: self.watch,
            shard: self.shard.unwrap_or_default(),
            jobs: self.jobs,
            log: self.log,
            sandbox: (flags.sandbox || flags.no_sandbox).then_some(flags.sandbox),
            exposed: flags.exposed,
            build_time: self.build_time.map(Duration::from_secs_f64),
        })
    }
}

impl Contest {
    /// Refuses a number of `bots` that the other flags cannot do with.
    pub fn check_count(&self, bots: usize, has_sprt: bool) -> Result<(), Usage> {
        let Settings {
            seats,
            gauntlet,
            ref maps,
            ..
        } = self.settings;
        let table_games = self.games.unwrap_or(0) * (bots * maps.len()) as u64;
        refuse([
            (bots < 2, "a tournament needs at least two bots"),
            (bots < seats, "there are fewer bots than --seats"),
            (
                seats > 2 && table_games > MOST_GAMES * seats as u64,
                "tables go up to a million games in all",
            ),
            (
                has_sprt && bots > 2 && !gauntlet,
                "--sprt needs two bots, or --gauntlet",
            ),
        ])
    }
}

/// The maps at `paths`, each once, or else the game's default. Each must seat `seats` bots.
fn read_maps(paths: &[PathBuf], game: Game, seats: usize) -> Result<Vec<Map>, Error> {
    let distinct = paths
        .iter()
        .enumerate()
        .filter(|&(index, path)| !paths[..index].contains(path));
    let mut maps = distinct
        .map(|(_, path)| Map::read(Path::new(path), game))
        .collect::<Result<Vec<_>, _>>()?;
    maps.extend(maps.is_empty().then(|| Map::default_for(game)));
    for map in maps.iter().filter(|map| map.source != Source::Random) {
        let starts =
            games::seats_on(game, map.text()).map_err(|cause| cli::at(map.source.name(), cause))?;
        if starts < seats {
            return Err(cli::at(
                map.source.name(),
                format!("a game has {seats} bots, and this map has starts for {starts}"),
            ));
        }
    }
    Ok(maps)
}

fn refuse<const N: usize>(mistakes: [(bool, &str); N]) -> Result<(), Usage> {
    let made = mistakes.into_iter().find(|&(is_made, _)| is_made);
    made.map_or(Ok(()), |(_, mistake)| Err(Usage(mistake.to_owned())))
}

/// No time at all is `None`.
fn milliseconds(seconds: Option<f64>) -> Option<u64> {
    Some(Duration::from_secs_f64(seconds?).as_millis() as u64).filter(|&ms| ms > 0)
}
