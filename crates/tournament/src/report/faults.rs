//! Counting what a bot did wrong.

use result_line::Ending;
use serde::Serialize;
use supervisor::End;

use super::words::counted;
use crate::log::Entry;

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct Faults {
    crashes: u64,
    timeouts: u64,
    illegal_moves: u64,
    bad_replies: u64,
    late: u64,
    unknown_commands: u64,
    forfeits: u64,
    over_memory: u64,
    over_cpu: u64,
}

impl Faults {
    pub fn of(entry: &Entry, seat: usize) -> Self {
        let mut faults = Self::default();
        faults.count(entry, seat);
        faults
    }

    pub fn count(&mut self, entry: &Entry, seat: usize) {
        let player = &entry.result.players[seat];
        self.late = self.late.saturating_add(player.late.unwrap_or(0));
        let unknown = player.unknown_commands.unwrap_or(0);
        self.unknown_commands = self.unknown_commands.saturating_add(unknown);
        // A referee sees a bot that its supervisor killed as one that crashed.
        *match (entry.end_of(seat), player.ended) {
            (Some(End::CannotStart(_)), _) => &mut self.forfeits,
            (Some(End::OverMemory), _) => &mut self.over_memory,
            (Some(End::OverCpu), _) => &mut self.over_cpu,
            (_, Ending::Finished | Ending::Stopped) => return,
            (_, Ending::Crashed) => &mut self.crashes,
            (_, Ending::Timeout) => &mut self.timeouts,
            (_, Ending::IllegalMove) => &mut self.illegal_moves,
            (_, Ending::BadReply) => &mut self.bad_replies,
        } += 1;
    }

    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the bot's stderr is likely to tell more.
    pub fn include_a_death(&self) -> bool {
        self.crashes + self.over_memory + self.over_cpu > 0
    }

    /// The kinds that there are any of.
    pub fn in_brief(&self) -> String {
        self.list(0)
    }

    /// The four kinds that every game has, and any others that there are.
    pub fn in_full(&self) -> String {
        self.list(4)
    }

    fn list(&self, always: usize) -> String {
        let kinds = [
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
        ];
        let shown = kinds
            .iter()
            .enumerate()
            .filter(|(index, kind)| *index < always || kind.0 > 0);
        Vec::from_iter(shown.map(|(_, &(count, one, many))| counted(count, one, many))).join(", ")
    }
}
