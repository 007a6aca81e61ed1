//! When ticks fall due.

use std::time::Duration;

use bomb_rules::wire::Format;
use launch::Moment;

use crate::client::Client;
use crate::player::Player;

const BETWEEN_ROUNDS: Duration = Duration::from_secs(1);
/// However fast the ticks, a new client has this long to send `JSON` and `NAME`.
const SHORTEST_WELCOME: Duration = Duration::from_millis(50);
/// In lockstep, a client that has given its name has no longer than this to ask for JSON.
const NAMED_WELCOME: Duration = Duration::from_millis(250);
/// And one that has said nothing has this long, however long a tick may be.
const SILENT_WELCOME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    /// The time between ticks, or the deadline in lockstep.
    pub(crate) interval: Duration,
    pub(crate) lockstep: bool,
}

impl Pace {
    pub(crate) fn between_rounds(self) -> Duration {
        if self.lockstep {
            Duration::ZERO
        } else {
            BETWEEN_ROUNDS
        }
    }

    /// The time from the start of a round to its first tick.
    pub(crate) fn lead_in(self, players: &[Player]) -> Duration {
        let full = self.interval.max(SHORTEST_WELCOME);
        let needed_by = |player: &Player| match player.client() {
            Some(_) if player.tally.is_some() || player.departure().is_some() => Duration::ZERO,
            Some(client) if client.format() == Format::Json && player.is_named() => Duration::ZERO,
            // The launcher has already waited for a bot on stdio to speak.
            Some(client) if client.name().is_some() || player.is_on_stdio() => {
                full.min(NAMED_WELCOME)
            }
            _ if self.lockstep => full.min(SILENT_WELCOME),
            _ => full,
        };
        let longest = players.iter().map(needed_by).max().unwrap_or_default();
        if self.lockstep {
            longest
        } else {
            longest.max(self.interval)
        }
    }

    /// When the tick after the one at `last` comes, given the players who were `asked` to move.
    pub(crate) fn due<'a>(self, last: Moment, asked: impl Iterator<Item = &'a Player>) -> Moment {
        let usual = last + self.interval;
        let ready_at = |player: &Player| {
            let Some(answers) = player.client().map(Client::answers) else {
                return usual;
            };
            let deadline = usual + answers.extra_time();
            answers.settled_at().map_or(deadline, |at| at.min(deadline))
        };
        let earliest = if self.lockstep { last } else { usual };
        let present = asked.filter(|player| player.departure().is_none());
        present.map(ready_at).fold(earliest, Moment::max)
    }

    /// The time to count the next interval from, after a tick that was `due` and ran at `now`.
    pub(crate) fn count_from(self, due: Moment, now: Moment) -> Moment {
        // Counting from when it was due keeps small delays from adding up. After a stall the count
        // starts afresh, since a burst of ticks would leave the bots no time to answer.
        let stalled = now.since(due) > self.interval;
        if self.lockstep || stalled { now } else { due }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_tick_causes_no_drift_and_a_stall_no_burst() {
        let start = Moment::now();
        let at = |ms| start + Duration::from_millis(ms);
        let pace = Pace {
            interval: Duration::from_millis(80),
            lockstep: false,
        };
        assert_eq!(pace.count_from(at(80), at(95)), at(80));
        assert_eq!(pace.count_from(at(80), at(5000)), at(5000));
    }
}
