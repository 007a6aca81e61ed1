//! The command line.

use std::env;
use std::net::Ipv6Addr;

use bomb_rules::wire::{DEFAULT_PORT, Format};
use lexopt::prelude::*;

use crate::Level;

/// What `--help` prints.
pub const HELP: &str = "\
Plays in a Bomb arena until the server closes.

Usage: bomb_bot [HOST[:PORT]] [OPTIONS]
       bomb_bot --analyse < RECORD

HOST and PORT default to $BOMB_HOST and $BOMB_PORT, and then to 127.0.0.1 and 54321.

Options:
      --level LEVEL  easy (random), medium (digs and dodges) or hard (the default)
      --effort X     multiplies the positions that hard searches: 0 to 1000 (default 1)
      --name NAME    one word, of which the server keeps 10 characters
      --text         speak the text format instead of JSON
      --quiet        never SAY anything
      --seed N       seed for the bot's own choices (default 0)
      --stdio        read states on stdin and answer on stdout, with no connection
      --analyse      judge each move of a record from bomb_server, as JSON lines
  -h, --help         print this help
  -V, --version      print the version

Example:
  bomb_server --bot bomb_bot --bot 'bomb_bot --level medium'
";

/// What the command line asks for.
#[derive(Debug)]
pub enum Invocation {
    /// Print the help.
    Help,
    /// Print the version.
    Version,
    /// Play, or [analyse](Options::analyses).
    Play(Options),
}

/// Where and how to play.
#[derive(Debug)]
pub struct Options {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) level: Level,
    pub(crate) name: String,
    pub(crate) format: Format,
    pub(crate) quiet: bool,
    pub(crate) seed: u64,
    pub(crate) effort: f32,
    pub(crate) stdio: bool,
    analyses: bool,
}

impl Options {
    /// Whether the job is to [`analyse`](crate::analyse) a record, and not to [`run`](crate::run).
    pub fn analyses(&self) -> bool {
        self.analyses
    }

    /// What the search's usual size is multiplied by.
    pub fn effort(&self) -> f32 {
        self.effort
    }

    /// Whether the bot plays on stdin and stdout.
    pub fn is_stdio(&self) -> bool {
        self.stdio
    }
}

impl Invocation {
    /// Reads the program's arguments, `BOMB_HOST` and `BOMB_PORT`.
    pub fn from_env() -> Result<Self, lexopt::Error> {
        let (mut address, mut name) = (None, None);
        let (mut level, mut format, mut quiet, mut seed) =
            (Level::default(), Format::Json, false, 0);
        let (mut effort, mut stdio, mut analyses) = (1.0, false, false);
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("level") => level = parser.value()?.parse()?,
                Long("name") => name = Some(parser.value()?.parse_with(one_word)?),
                Long("text") => format = Format::Text,
                Long("quiet") => quiet = true,
                Long("seed") => seed = parser.value()?.parse()?,
                Long("effort") => effort = parser.value()?.parse_with(effort_of)?,
                Long("stdio") => stdio = true,
                Long("analyse" | "analyze") => analyses = true,
                Short('h') | Long("help") => return Ok(Self::Help),
                Short('V') | Long("version") => return Ok(Self::Version),
                Value(value) if address.is_none() => address = Some(value.string()?),
                _ => return Err(argument.unexpected()),
            }
        }
        let (host, port) = match (stdio || analyses, address) {
            (false, address) => resolve(address.as_deref())?,
            (true, None) => Default::default(),
            (true, Some(argument)) => {
                return Err(format!("--stdio and --analyse read stdin, not {argument:?}").into());
            }
        };
        let name = name.unwrap_or_else(|| level.default_name().to_owned());
        Ok(Self::Play(Options {
            host,
            port,
            level,
            name,
            format,
            quiet,
            seed,
            effort,
            stdio,
            analyses,
        }))
    }
}

fn effort_of(text: &str) -> Result<f32, &'static str> {
    let effort = text.parse().ok();
    effort
        .filter(|effort| (0.0..=1000.0).contains(effort))
        .ok_or("the effort is a number from 0 to 1000")
}

fn one_word(name: &str) -> Result<String, &'static str> {
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Err("a name is one word");
    }
    Ok(name.to_owned())
}

/// Fills in from the environment whatever part `address` leaves out.
fn resolve(address: Option<&str>) -> Result<(String, u16), String> {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let (host, port) = split_address(address.unwrap_or_default());
    let host = match host {
        "" => variable("BOMB_HOST").unwrap_or_else(|| "127.0.0.1".to_owned()),
        _ => host.to_owned(),
    };
    let port = match port.map(str::to_owned).or_else(|| variable("BOMB_PORT")) {
        Some(text) => text
            .parse()
            .map_err(|_| format!("the port {text:?} is not a number up to 65535"))?,
        None => DEFAULT_PORT,
    };
    Ok((host.trim_matches(['[', ']']).to_owned(), port))
}

fn split_address(address: &str) -> (&str, Option<&str>) {
    let is_bare_ipv6 = address.ends_with(']') || address.parse::<Ipv6Addr>().is_ok();
    match address.rsplit_once(':') {
        Some((host, port)) if !is_bare_ipv6 => (host, Some(port)),
        _ => (address, None),
    }
}

#[cfg(test)]
mod tests {
    use super::split_address;

    #[test]
    fn an_address_may_leave_out_either_part() {
        assert_eq!(split_address("localhost"), ("localhost", None));
        assert_eq!(split_address("localhost:7"), ("localhost", Some("7")));
        assert_eq!(split_address(":7"), ("", Some("7")));
        assert_eq!(split_address("::1"), ("::1", None));
        assert_eq!(split_address("[::1]"), ("[::1]", None));
        assert_eq!(split_address("[::1]:7"), ("[::1]", Some("7")));
    }
}
