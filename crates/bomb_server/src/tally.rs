//! What a player has done in one game, and what it has done wrong.

use bomb_rules::record::{Incident, IncidentKind};
use formats::{Ending, Fault, MoveTimes, PlayerSummary};
use launch::Exit;

use crate::journal::Journal;
use crate::net::Departure;

#[derive(Default)]
pub(crate) struct Tally {
    /// Its place in the order of arrival.
    pub(crate) ticket: u64,
    pub(crate) seat: usize,
    pub(crate) name: String,
    pub(crate) launched: bool,
    pub(crate) wins: u32,
    pub(crate) score: u64,
    pub(crate) times: MoveTimes,
    /// Why it left, if it left before its game was over.
    pub(crate) left: Option<Departure>,
    /// The turn of the latest state that it was sent. Its faults are dated by this, since that is
    /// the state to try the bot on again.
    pub(crate) turn: u64,
    pub(crate) faults: Faults,
    /// How its process ended, if it has.
    pub(crate) exit: Option<Exit>,
}

#[derive(Clone, Default)]
pub(crate) struct Faults {
    late: u64,
    unknown_commands: u64,
    /// The one that put the player out, or else the first.
    chief: Option<Fault>,
    /// The kinds that the record has been told of in this round.
    recorded: Vec<IncidentKind>,
}

impl Tally {
    /// A launched bot that leaves cannot come back, so it gives up the game.
    pub(crate) fn forfeited(&self) -> bool {
        self.launched && self.left.is_some()
    }

    pub(crate) fn begin_round(&mut self) {
        self.faults.recorded.clear();
    }

    pub(crate) fn count_late(&mut self, cause: &str, journal: &mut Journal) {
        self.report(IncidentKind::Late, self.faults.late == 0, cause, journal);
        self.faults.late += 1;
    }

    /// Counts states that got only the answer to an older one.
    pub(crate) fn count_overdue(&mut self, states: u64) {
        self.faults.late += states;
    }

    pub(crate) fn count_unknown(&mut self, lines: u64, cause: &str, journal: &mut Journal) {
        let is_first = self.faults.unknown_commands == 0;
        self.report(IncidentKind::UnknownCommand, is_first, cause, journal);
        self.faults.unknown_commands += lines;
    }

    /// A bot that has passed a limit has left, even if the server has yet to find that out.
    pub(crate) fn note_exit(&mut self, exit: Exit) {
        self.left = self
            .left
            .or(exit.account.end.offence().map(|_| Departure::HungUp));
        self.exit = Some(exit);
    }

    /// Reports why it left, if it did.
    pub(crate) fn report_departure(&mut self, journal: &mut Journal) {
        let exit = self.exit.as_ref();
        let offence = exit.and_then(|exit| exit.account.end.offence());
        let cause = match (self.left, offence, exit.and_then(|exit| exit.status)) {
            (None, ..) => return,
            (_, Some(offence), _) => offence,
            (Some(departure), _, None) => departure.to_string(),
            (Some(departure), _, Some(status)) => format!("{departure} ({status})"),
        };
        self.faults.chief = None;
        self.report(IncidentKind::Left, true, &cause, journal);
    }

    /// Its faults in a few words each, for the standings.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = String> {
        let outcome = if self.forfeited() {
            " and forfeits"
        } else {
            ""
        };
        let departure = self.left.map(|departure| format!("{departure}{outcome}"));
        let counts = [
            (self.faults.late, "late"),
            (self.faults.unknown_commands, "unknown commands"),
        ];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        departure
            .into_iter()
            .chain(counts.map(|(count, kind)| format!("{kind}: {count}")))
    }

    /// Its part of the result line. If it stayed to the end, it ended as `usual`.
    pub(crate) fn summary(&self, usual: Ending) -> PlayerSummary {
        let ended = self.left.map_or(usual, |departure| match departure {
            Departure::HungUp => Ending::Crashed,
            Departure::LongLine => Ending::BadReply,
            Departure::NotReading | Departure::FurthestBehind => Ending::Timeout,
        });
        let mut summary = PlayerSummary::new(self.name.clone(), self.score, ended, self.times);
        summary.wins = Some(self.wins);
        summary.late = Some(self.faults.late);
        summary.unknown_commands = Some(self.faults.unknown_commands);
        summary.fault = self.faults.chief.clone();
        summary
    }

    /// A bot may repeat a fault in every tick. So the log has the first of a kind in the game, and
    /// the record the first in each round.
    fn report(&mut self, kind: IncidentKind, is_first: bool, cause: &str, journal: &mut Journal) {
        let (name, turn) = (&self.name, self.turn);
        if is_first {
            journal
                .log
                .write(format_args!("turn {turn}: {name} {cause}"));
        }
        if !self.faults.recorded.contains(&kind) {
            self.faults.recorded.push(kind);
            journal.note_incident(Incident::new(self.seat, turn, kind, cause));
        }
        self.faults.chief.get_or_insert_with(|| Fault {
            turn,
            cause: cause.to_owned(),
        });
    }
}
