//! What the flags ask for, once they are checked against each other.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use command_line::Parsed;
use lexopt::ValueExt;

use crate::bot::Bot;
use crate::error::Error;
use crate::flags::{self, Flags, MOST_GAMES, PlayFlags, ResultFlags, RuleFlags};
use crate::games::{self, Flag, Game};
use crate::map::Map;
use crate::play::Play;
use crate::report::{Selection, Style};
use crate::roster;
use crate::rules::{self, Rules};
use crate::settings::Settings;
use crate::site::SiteOptions;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_GAMES_WITH_SPRT: u64 = 20_000;

pub(crate) enum Request {
    Print(String),
    Play(Box<Play>, Output),
    Report(Vec<PathBuf>, Output),
}

/// How results are shown.
pub(crate) struct Output {
    pub style: Style,
    pub site: SiteOptions,
}

pub(crate) fn parse(words: impl Iterator<Item = OsString>) -> Result<Request, Error> {
    let parsed = command_line::parse(flags::with_address_joined(words));
    let flags: Flags = match parsed.map_err(Error::usage)? {
        Parsed::Args(flags) => flags,
        Parsed::Help(text) | Parsed::Version(text) => return Ok(Request::Print(text)),
    };
    let (name, output) = (flags.game.unwrap_or_default(), flags.results.into_output());
    if name == "report" {
        if flags.play != PlayFlags::default() || flags.rules != RuleFlags::default() {
            return Err(Error::usage("report takes only the flags for the results"));
        }
        if flags.operands.is_empty() {
            return Err(Error::usage("report needs a log"));
        }
        let logs = flags.operands.into_iter().map(PathBuf::from).collect();
        return Ok(Request::Report(logs, output));
    }
    let game = Game::named(&name).ok_or_else(|| {
        Error::usage("the first argument must be anfield, filler, bomb or report")
    })?;
    let rules = flags.rules.rules(game)?;
    flags.play.check_inputs()?;
    let roster = flags.play.roster.as_deref();
    let mut bots = roster.map_or(Ok(Vec::new()), roster::read)?;
    for operand in flags.operands {
        Bot::enter(&mut bots, &operand.string()?).map_err(Error::usage)?;
    }
    flags.play.check(game, &bots, &output.style)?;
    let play = Play {
        exposed: flags.rules.exposed,
        ..flags.play.into_play(game, rules, bots, &output.style)?
    };
    Ok(Request::Play(Box::new(play), output))
}

impl ResultFlags {
    fn into_output(self) -> Output {
        let selection = |flag| match flag {
            None => Selection::None,
            Some(None) => Selection::All,
            Some(Some(label)) => Selection::Of(label),
        };
        Output {
            style: Style {
                json: self.json,
                losses: selection(self.losses),
                faults: selection(self.faults),
                sprt: self.sprt,
            },
            site: SiteOptions {
                folder: self.site,
                most_mb: self.site_mb,
                address: self.serve,
            },
        }
    }
}

impl RuleFlags {
    fn rules(&self, game: &Game) -> Result<Rules, Error> {
        if !self.exposed.is_empty() && !self.sandbox {
            return Err(Error::usage("--expose goes with --sandbox"));
        }
        let mut rules = Rules::default();
        rules.set(rules::MOVE_MS, milliseconds(self.time));
        rules.set(rules::STARTUP_MS, milliseconds(self.startup));
        rules.set(rules::CPU_MS, milliseconds(self.cpu));
        rules.set(rules::MEMORY_MB, self.memory);
        rules.set(rules::SANDBOX, self.sandbox);
        let of_one_game = [
            ("strict", self.strict),
            ("no-strict", self.no_strict),
            ("stop-when-decided", self.stop_when_decided),
            ("rounds", self.rounds.is_some()),
        ];
        for (flag, _) in of_one_game.into_iter().filter(|&(_, is_given)| is_given) {
            match game.flag(flag) {
                Some(Flag::Switch(rule, is_on)) => rules.set(rule, is_on),
                Some(Flag::Number(rule)) => rules.set(rule, self.rounds),
                None => {
                    let owner = games::ALL.iter().find(|other| other.flag(flag).is_some());
                    let owner = owner.expect("some game has each of these flags");
                    return Err(Error::usage(format!(
                        "--{flag} is for the other game, {owner:?}"
                    )));
                }
            }
        }
        Ok(rules)
    }
}

impl PlayFlags {
    fn check_inputs(&self) -> Result<(), Error> {
        let is_stdin = |path: &PathBuf| path.as_os_str() == "-";
        if self.log.as_ref().is_some_and(is_stdin) {
            return Err(Error::usage(
                "--log needs a file, since the log is also read",
            ));
        }
        if self.roster.as_ref().is_some_and(is_stdin) && self.maps.iter().any(is_stdin) {
            return Err(Error::usage("the roster and a map cannot both be on stdin"));
        }
        Ok(())
    }

    fn check(&self, game: &Game, bots: &[Bot], style: &Style) -> Result<(), Error> {
        let (seats, has_sprt) = (self.seats.unwrap_or(2), style.sprt.is_some());
        let table_games = self.games.unwrap_or(0) * (bots.len() * self.maps.len().max(1)) as u64;
        let mistakes = [
            (seats > 2 && !game.has_tables, "this game seats two bots"),
            (bots.len() < 2, "a tournament needs at least two bots"),
            (bots.len() < seats, "there are fewer bots than --seats"),
            (
                seats > 2 && table_games > MOST_GAMES * seats as u64,
                "tables go up to a million games in all",
            ),
            (
                has_sprt && self.shard.is_some(),
                "a shard sees too little for --sprt: give that to report",
            ),
            (has_sprt && seats > 2, "--sprt needs games of two bots"),
            (
                has_sprt && bots.len() > 2 && !self.gauntlet,
                "--sprt needs two bots, or --gauntlet",
            ),
        ];
        match mistakes.into_iter().find(|&(is_made, _)| is_made) {
            Some((_, mistake)) => Err(Error::usage(mistake)),
            None => style.check_labels(bots.iter().map(|bot| &*bot.label)),
        }
    }

    fn into_play(
        self,
        game: &'static Game,
        rules: Rules,
        bots: Vec<Bot>,
        style: &Style,
    ) -> Result<Play, Error> {
        let seats = self.seats.unwrap_or(2);
        let settings = Settings {
            game,
            maps: Map::read_all(&self.maps, game, seats)?,
            bots,
            has_roster: self.roster.is_some(),
            gauntlet: self.gauntlet,
            seed: self.seed.unwrap_or(1),
            rules,
            seats,
        };
        let usual_games = style
            .sprt
            .map_or(DEFAULT_GAMES, |_| DEFAULT_GAMES_WITH_SPRT);
        Ok(Play {
            settings,
            games: self.games.unwrap_or(usual_games),
            shard: self.shard.unwrap_or_default(),
            sprt: style.sprt,
            jobs: self.jobs,
            log: self.log,
            roster: self.roster,
            exposed: Vec::new(),
            replay_starved: self.replay_starved,
        })
    }
}

/// No time at all is `None`.
fn milliseconds(seconds: Option<f64>) -> Option<u64> {
    Some(Duration::from_secs_f64(seconds?).as_millis() as u64).filter(|&ms| ms > 0)
}
