//! Counting what a bot did wrong.

use formats::{End, Ending};
use plain_text::counted;
use serde::Serialize;

use crate::Seat;

/// How often it did each thing.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Faults {
    crashes: u64,
    timeouts: u64,
    illegal_moves: u64,
    bad_replies: u64,
    late: u64,
    unknown_commands: u64,
    pub(super) forfeits: u64,
    over_memory: u64,
    over_cpu: u64,
}

impl Faults {
    /// The names of the [kinds](Self::kinds) in JSON.
    pub(super) const FIELDS: [&str; 9] = [
        "crashes",
        "timeouts",
        "illegal_moves",
        "bad_replies",
        "late",
        "unknown_commands",
        "forfeits",
        "over_memory",
        "over_cpu",
    ];

    pub(crate) fn of(seat: &Seat) -> Self {
        let mut faults = Self::default();
        faults.count(seat);
        faults
    }

    pub(crate) fn count(&mut self, seat: &Seat) {
        let Some(trouble) = &seat.trouble else {
            return;
        };
        self.late = self.late.saturating_add(trouble.late);
        self.unknown_commands = self
            .unknown_commands
            .saturating_add(trouble.unknown_commands);
        // A referee sees a bot that was killed at a limit as one that crashed.
        *match (&trouble.offence, seat.ended) {
            (Some(End::CannotStart(_) | End::Benched), _) => &mut self.forfeits,
            (Some(End::OverMemory), _) => &mut self.over_memory,
            (Some(End::OverCpu), _) => &mut self.over_cpu,
            (_, Ending::Finished | Ending::Stopped) => return,
            (_, Ending::Crashed) => &mut self.crashes,
            (_, Ending::Timeout) => &mut self.timeouts,
            (_, Ending::IllegalMove) => &mut self.illegal_moves,
            (_, Ending::BadReply) => &mut self.bad_replies,
        } += 1;
    }

    /// Whether it did nothing wrong.
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the bot's stderr is likely to tell more.
    pub(crate) fn include_a_death(&self) -> bool {
        self.crashes + self.forfeits + self.over_memory + self.over_cpu > 0
    }

    /// The kinds that there are any of.
    pub fn in_brief(&self) -> String {
        self.list(0)
    }

    /// The four kinds that every game has, and any others that there are.
    pub(crate) fn in_full(&self) -> String {
        self.list(4)
    }

    /// Each kind's count, and its name for one and for many.
    pub fn kinds(&self) -> [(u64, &'static str, &'static str); 9] {
        [
            (self.crashes, "crash", "crashes"),
            (self.timeouts, "timeout", "timeouts"),
            (self.illegal_moves, "illegal move", "illegal moves"),
            (self.bad_replies, "bad reply", "bad replies"),
            (self.late, "late answer", "late answers"),
            (self.unknown_commands, "unknown command", "unknown commands"),
            (self.forfeits, "forfeit", "forfeits"),
            (
                self.over_memory,
                "game over the memory limit",
                "games over the memory limit",
            ),
            (
                self.over_cpu,
                "game over the CPU limit",
                "games over the CPU limit",
            ),
        ]
    }

    fn list(&self, always: usize) -> String {
        let kinds = self.kinds();
        let shown = kinds
            .iter()
            .enumerate()
            .filter(|(index, kind)| *index < always || kind.0 > 0);
        Vec::from_iter(shown.map(|(_, &(count, one, many))| counted(count, one, many))).join(", ")
    }
}
