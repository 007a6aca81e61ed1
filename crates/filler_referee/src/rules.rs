//! What a command line decides about a game.

use std::time::Duration;

use filler_rules::Protocol;

/// The rules and the clocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The school, and its variants.
    pub protocol: Protocol,
    /// The time to take in a turn and answer it, with zero for no limit. By default a program has
    /// 10 s, and a person has no limit.
    pub move_time: Option<Duration>,
    /// Extra time for a player's first answer.
    pub startup: Duration,
    /// Whether to end once one player is out and the other has passed its score.
    pub stop_when_decided: bool,
}

impl Rules {
    /// The school's defaults.
    pub const fn new(protocol: Protocol) -> Self {
        Self {
            protocol,
            move_time: None,
            startup: Duration::ZERO,
            stop_when_decided: false,
        }
    }

    /// The time for any move but the first, if there is a limit.
    pub fn limit(&self, is_person: bool) -> Option<Duration> {
        let default = (!is_person).then_some(Duration::from_secs(10));
        self.move_time.or(default).filter(|time| !time.is_zero())
    }
}

/// A number of seconds that is not negative, such as `0.25`.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}
