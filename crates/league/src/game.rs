//! A game as a league keeps it: small, since there may be millions.

use std::collections::HashSet;
use std::num::NonZero;
use std::sync::Arc;

use formats::{End, Ending, GameSummary, MoveTimes};

use crate::{Entry, VersionId};

/// A game that was played.
#[derive(Debug)]
pub struct Played {
    /// Its number in its log.
    pub number: u64,
    /// Its place among the league's [maps](crate::League::maps).
    pub map: u32,
    /// The referee's seed.
    pub seed: u32,
    /// The number that its files in a site are named by, in 16 hexadecimal digits.
    pub kept: Option<NonZero<u64>>,
    /// Its players, in order.
    pub seats: Box<[Seat]>,
    /// Which of the logs that were merged it came from.
    pub log: u32,
    pub(crate) meeting: u64,
    pub(crate) is_starved: bool,
}

/// How one player fared.
#[derive(Debug)]
pub struct Seat {
    /// Who it was.
    pub version: VersionId,
    /// How many came ahead of it.
    pub rank: u16,
    /// Its rounds won, in Bomb.
    pub wins: Option<u32>,
    /// Its score.
    pub score: u64,
    pub(crate) ended: Ending,
    pub(crate) times: MoveTimes,
    pub(crate) cpu_ms: u32,
    pub(crate) peak_kib: u32,
    pub(crate) trouble: Option<Arc<Trouble>>,
}

/// What went wrong for a player. A broken bot mostly fails in one way, so games share these.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Trouble {
    /// Its end, if that lost it the game.
    pub offence: Option<End>,
    pub late: u64,
    pub unknown_commands: u64,
    /// The turn, and the referee's words.
    pub fault: Option<(u64, String)>,
    pub stderr: String,
}

impl Played {
    pub(crate) fn new(
        entry: &Entry,
        versions: &[VersionId],
        map: u32,
        log: u32,
        troubles: &mut HashSet<Arc<Trouble>>,
    ) -> Self {
        let small = |number: u64| number.try_into().unwrap_or(u32::MAX);
        let seat = |(seat, &version): (usize, &VersionId)| {
            let (player, account) = (&entry.result.players[seat], entry.accounts.get(seat));
            let mut trouble = Trouble {
                offence: account
                    .map(|it| it.end.clone())
                    .filter(|end| end.offence().is_some()),
                late: player.late.unwrap_or(0),
                unknown_commands: player.unknown_commands.unwrap_or(0),
                fault: player.fault.clone().map(|fault| (fault.turn, fault.cause)),
                stderr: String::new(),
            };
            let is_clean = matches!(player.ended, Ending::Finished | Ending::Stopped)
                && trouble == Trouble::default();
            let trouble = (!is_clean).then(|| {
                trouble
                    .stderr
                    .extend(account.map(|account| &*account.stderr));
                let shared = troubles
                    .get(&trouble)
                    .cloned()
                    .unwrap_or_else(|| Arc::new(trouble));
                troubles.insert(Arc::clone(&shared));
                shared
            });
            Seat {
                version,
                rank: entry.result.ranks[seat].try_into().unwrap_or(u16::MAX),
                wins: player.wins,
                score: player.score,
                ended: player.ended,
                times: player.times,
                cpu_ms: account.map_or(0, |account| small(account.cpu_ms)),
                peak_kib: account.map_or(0, |account| small(account.peak_kib)),
                trouble,
            }
        };
        // A log can be edited, so nothing but a number is taken from it to make a path.
        let name = entry.kept.as_ref().and_then(|path| path.rsplit('/').next());
        Self {
            number: entry.number,
            map,
            seed: entry.fixture.seed,
            kept: name.and_then(|name| NonZero::new(u64::from_str_radix(name, 16).ok()?)),
            seats: versions.iter().enumerate().map(seat).collect(),
            log,
            meeting: entry.meeting,
            is_starved: entry.result.starved_ms.is_some(),
        }
    }

    /// Whether `result` has its ranks and scores.
    pub fn has_result(&self, result: &GameSummary) -> bool {
        let scores = result.players.iter().map(|player| player.score);
        self.seats
            .iter()
            .map(|seat| (usize::from(seat.rank), seat.score))
            .eq(result.ranks.iter().copied().zip(scores))
    }

    /// Where `version` sat, if it played.
    pub fn seat_of(&self, version: VersionId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.version == version)
    }

    /// 2 if `seat` came ahead of `rival`, 1 for a tie and 0 otherwise. A forfeit earns nothing.
    pub(crate) fn half_points_against(&self, seat: usize, rival: usize) -> usize {
        let (own, other) = (&self.seats[seat], &self.seats[rival]);
        match (own.is_forfeit(), other.is_forfeit()) {
            (true, _) => 0,
            (_, true) => 2,
            _ => (1 + other.rank.cmp(&own.rank) as i8) as usize,
        }
    }

    /// 2 for a first place alone, 1 for a shared one and 0 for any other.
    pub fn half_points(&self, seat: usize) -> usize {
        let rivals = (0..self.seats.len()).filter(|&rival| rival != seat);
        let against_each = rivals.map(|rival| self.half_points_against(seat, rival));
        against_each.min().unwrap_or(1)
    }

    /// Whether the bot of `seat` stopped answering, and did not win all the same.
    pub(crate) fn has_hung(&self, seat: usize) -> bool {
        let Seat {
            ended,
            times,
            trouble,
            ..
        } = &self.seats[seat];
        let was_silent = trouble
            .as_ref()
            .is_some_and(|it| it.late > times.moves.saturating_mul(2));
        (*ended == Ending::Timeout || was_silent) && self.half_points(seat) < 2
    }

    /// Of several plays of one game, the first with the least of this counts.
    pub(crate) fn flaws(&self) -> (bool, usize) {
        (
            self.is_starved,
            self.seats.iter().filter(|seat| seat.is_forfeit()).count(),
        )
    }
}

impl Seat {
    /// Whether it did not play at all.
    pub fn is_forfeit(&self) -> bool {
        self.offence().is_some_and(End::is_forfeit)
    }

    pub(crate) fn offence(&self) -> Option<&End> {
        self.trouble.as_ref()?.offence.as_ref()
    }
}
