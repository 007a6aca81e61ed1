//! The command line.

use std::env;
use std::net::Ipv6Addr;

use bomb_rules::wire::{DEFAULT_PORT, Format};
use clap::Parser;
use cli::{one_of, within};

use crate::Level;

const EXAMPLE: &str = "\
Example:
  bomb_server --bot bomb_bot --bot 'bomb_bot --level medium'";

/// Plays in a Bomb arena until the server closes
#[derive(Parser)]
#[command(name = "bomb_bot", version, after_help = EXAMPLE)]
pub struct Args {
    #[arg(value_name = "HOST[:PORT]")]
    #[arg(help = "The server [default: $BOMB_HOST and $BOMB_PORT, and then 127.0.0.1:54321]")]
    address: Option<String>,
    /// How to play: at random, by simple rules (hider to medium), or by weighing each move
    #[arg(long, default_value = "hard")]
    #[arg(value_parser = one_of(Level::WORDS, str::parse::<Level>))]
    level: Level,
    /// Multiplies the positions that hard searches: 0 to 1000
    #[arg(long, value_name = "X", default_value = "1", value_parser = within(0.0_f32..=1000.0))]
    effort: f32,
    /// One word, of which the server keeps 10 characters
    #[arg(long, value_parser = one_word)]
    name: Option<String>,
    /// Speak the text format instead of JSON
    #[arg(long)]
    text: bool,
    /// Never SAY anything
    #[arg(long)]
    quiet: bool,
    /// Seeds the bot's own choices
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Read states on stdin and answer on stdout, with no connection
    #[arg(long)]
    stdio: bool,
    /// Judge each move of bomb_server's record on stdin, in lines of JSON
    #[arg(long, alias = "analyze")]
    analyse: bool,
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

impl Args {
    /// Adds `BOMB_HOST` and `BOMB_PORT`, and refuses what clap has no rule for.
    pub fn checked(self) -> Result<Options, String> {
        let (host, port) = match (self.stdio || self.analyse, self.address) {
            (false, address) => resolve(address.as_deref())?,
            (true, None) => Default::default(),
            (true, Some(argument)) => {
                return Err(format!(
                    "--stdio and --analyse read stdin, not {argument:?}"
                ));
            }
        };
        Ok(Options {
            host,
            port,
            level: self.level,
            name: (self.name).unwrap_or_else(|| self.level.default_name().to_owned()),
            format: if self.text {
                Format::Text
            } else {
                Format::Json
            },
            quiet: self.quiet,
            seed: self.seed,
            effort: self.effort,
            stdio: self.stdio,
            analyses: self.analyse,
        })
    }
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
