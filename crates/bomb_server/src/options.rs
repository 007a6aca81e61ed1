//! The command line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use cli::{Usage, within};
use launch::Spec;

/// The time between ticks in the original contest.
pub(crate) const USUAL_TICK: Duration = Duration::from_millis(250);
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

const NOTES: &str = "\
In a terminal it opens a lobby and shows the game. Otherwise it starts once the bots that it
launches, or else two players, have joined, and prints the standings at the end.

Examples:
  bomb_server --human --players 2 --bot bomb_bot
  bomb_server --lockstep --json --map duel --bot bomb_bot --bot bomb_bot
  bomb_server --map duel --bot 'mine:stdio:python3 bot.py' --bot bomb_bot
  bomb_server --from lost.jsonl --turn 140 --bot ./fixed --bot bomb_bot";

/// Runs a Bomberman arena that bots join over TCP
#[derive(Parser)]
#[command(name = "bomb_server", version, after_help = NOTES)]
pub struct Args {
    /// A file, - for stdin, or the built-in arena, duel, maze, octagon or crowd [default: arena]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Play on from a recorded game, with its map and scores
    #[arg(long, value_name = "RECORD")]
    from: Option<PathBuf>,
    /// The turn to play on from, as replay counts
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    turn: Option<u64>,
    /// Where bots connect; port 0 picks a free one [default: port 54321 on loopback]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<String>,
    /// Start once N have joined
    #[arg(long, value_name = "N", value_parser = within(1..=65_536_usize))]
    players: Option<usize>,
    /// Launch a bot with BOMB_HOST and BOMB_PORT set, or, if CMD starts with stdio:, on stdin and stdout; repeatable
    #[arg(long = "bot", value_name = "[LABEL:]CMD")]
    bots: Vec<String>,
    /// Let nobody but the --bot players join
    #[arg(long)]
    private_seats: bool,
    /// Extra time for each bot's first answer
    #[arg(long, value_name = "SECONDS", default_value = "0")]
    #[arg(value_parser = within(0.0..=DAY_MS as f64 / 1000.0))]
    startup: f64,
    /// How long a --bot may take to connect
    #[arg(long, value_name = "MS", default_value = "10000", value_parser = within(1..=DAY_MS))]
    connect_ms: u64,
    /// Keep a seat for the keyboard
    #[arg(long)]
    human: bool,
    /// The time between ticks
    #[arg(long, value_name = "MS", value_parser = within(1..=DAY_MS))]
    #[arg(default_value_t = USUAL_TICK.as_millis() as u64)]
    tick_ms: u64,
    /// Tick once every bot has answered, or after --tick-ms, and do not pause between rounds
    #[arg(long)]
    lockstep: bool,
    /// Rounds in a game [default: 6]
    #[arg(long, value_name = "N", value_parser = within(1..=u32::MAX))]
    rounds: Option<u32>,
    /// Fixes spawns, move order and sudden death [default: a random one]
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    /// Show no screen
    #[arg(long)]
    headless: bool,
    /// Show no screen, and print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the game for replay; - is stdout
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// The server's settings.
#[derive(Debug, PartialEq)]
pub(crate) struct Options {
    pub(crate) map: Option<PathBuf>,
    /// A record, and the turn from which to play on.
    pub(crate) from: Option<(PathBuf, u64)>,
    pub(crate) listen: Option<String>,
    pub(crate) players: Option<usize>,
    pub(crate) bots: Vec<Spec>,
    pub(crate) private_seats: bool,
    pub(crate) startup: Duration,
    pub(crate) connect_time: Duration,
    pub(crate) human: bool,
    pub(crate) tick: Duration,
    pub(crate) lockstep: bool,
    pub(crate) rounds: Option<u32>,
    pub(crate) seed: Option<u64>,
    pub(crate) headless: bool,
    pub(crate) json: bool,
    pub(crate) record: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Args::parse_from([crate::PROGRAM]).into_options()
    }
}

impl Options {
    pub(crate) fn records_to_stdout(&self) -> bool {
        self.record.as_deref() == Some(Path::new("-"))
    }
}

impl Args {
    /// Refuses what clap has no rule for.
    pub(crate) fn checked(self) -> Result<Options, Usage> {
        let mistake = if self.from.is_some() != self.turn.is_some() {
            "--from RECORD and --turn N go together"
        } else if self.from.is_some() && self.map.is_some() {
            "--from takes the map from its record, so leave out --map"
        } else if self.json && self.record.as_deref() == Some(Path::new("-")) {
            "--json and --record - cannot both have stdout"
        } else {
            return Ok(self.into_options());
        };
        Err(Usage(mistake.to_owned()))
    }

    fn into_options(self) -> Options {
        // Nobody joins there, so it need not be the port that another server may hold.
        let private_address = self.private_seats.then(|| "127.0.0.1:0".to_owned());
        Options {
            map: self.map,
            from: self.from.zip(self.turn),
            listen: self.listen.or(private_address),
            players: self.players,
            bots: self.bots.iter().map(|text| Spec::parse(text)).collect(),
            private_seats: self.private_seats,
            startup: Duration::from_secs_f64(self.startup),
            connect_time: Duration::from_millis(self.connect_ms),
            human: self.human,
            tick: Duration::from_millis(self.tick_ms),
            lockstep: self.lockstep,
            rounds: self.rounds,
            seed: self.seed,
            headless: self.headless,
            json: self.json,
            record: self.record,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Options, String> {
        match cli::parse::<Args>(line.split_whitespace()) {
            Ok(args) => args.checked().map_err(|mistake| mistake.0),
            Err(cli::Stop::Mistake(text) | cli::Stop::Print(text)) => Err(text),
        }
    }

    #[test]
    fn bots_keep_their_order_and_the_last_of_another_flag_wins() {
        let expected = Options {
            bots: ["b", "a"].map(Spec::parse).into(),
            rounds: Some(2),
            ..Options::default()
        };
        assert_eq!(parse("--bot b --rounds 9 --bot=a --rounds 2"), Ok(expected));
    }

    #[test]
    fn a_bad_number_names_its_flag() {
        for flag in ["--players", "--rounds", "--tick-ms", "--connect-ms"] {
            for value in ["0", "-1", "1.5", "many", "99999999999999999999999"] {
                let error = parse(&format!("{flag} {value}")).unwrap_err();
                assert!(error.starts_with(flag) && error.contains(value), "{error}");
            }
        }
    }

    #[test]
    fn startup_is_in_seconds() {
        let expected = Options {
            startup: Duration::from_millis(1500),
            ..Options::default()
        };
        assert_eq!(parse("--startup 1.5"), Ok(expected));
        for value in ["-1", "nan", "inf", "1e9", "2s"] {
            let error = parse(&format!("--startup {value}")).unwrap_err();
            assert!(
                error.starts_with("--startup") && error.contains(value),
                "{error}"
            );
        }
    }

    #[test]
    fn stdout_has_one_use() {
        assert!(parse("--json --record -").is_err());
        assert!(parse("--json --record game.jsonl").is_ok());
    }
}
