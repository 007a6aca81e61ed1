//! Logging and counting games as they end.
//!
//! Games are counted in the order of the schedule, whichever ends first. So neither the number of
//! jobs nor a break in the run can change where a sequential test stops. The log follows that order
//! too, but does not wait long for it.

use std::collections::{BTreeMap, VecDeque};
use std::iter::Peekable;
use std::time::{Duration, Instant};

use result_line::Ending;
use statistics::Pairs;

use crate::error::Error;
use crate::league::{League, PairsOf};
use crate::log::{Entry, Log, Plan};

/// A scheduler that ends a job may signal the bots first. A crash is believed only once this long
/// has passed with no signal for the tournament itself.
const CRASH_DOUBT: Duration = Duration::from_millis(500);
/// How long a game waits for the ones before it, and so the most that `kill -9` can lose.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// A game that has ended and is not yet in the log.
struct Pending {
    entry: Entry,
    ended: Instant,
}

impl Pending {
    fn is_believed(&self, now: Instant) -> bool {
        let entry = &self.entry;
        let crashed = |(seat, _): (usize, _)| {
            entry.result.players[seat].ended == Ending::Crashed && !entry.is_forfeit(seat)
        };
        now >= self.ended + CRASH_DOUBT || !entry.seats().any(crashed)
    }
}

pub(crate) struct Ledger<'a> {
    /// Every game that is in the log, in no particular order.
    pub league: League,
    log: Option<Log>,
    plan: &'a Plan,
    /// The numbers of the games that this run has yet to count, in order.
    awaited: Peekable<Box<dyn Iterator<Item = u64> + 'a>>,
    /// By their numbers.
    pending: BTreeMap<u64, Pending>,
    /// The places in the league of logged games that are yet to be counted, by their numbers.
    uncounted: VecDeque<(u64, usize)>,
    first_bots_pairs: PairsOf,
}

impl<'a> Ledger<'a> {
    pub fn new(
        league: League,
        log: Option<Log>,
        plan: &'a Plan,
        first_bot: &str,
        awaited: Box<dyn Iterator<Item = u64> + 'a>,
    ) -> Self {
        let mut ledger = Self {
            uncounted: league.games.iter().map(|e| e.number).zip(0..).collect(),
            league,
            log,
            plan,
            awaited: awaited.peekable(),
            pending: BTreeMap::new(),
            first_bots_pairs: PairsOf::new(first_bot),
        };
        ledger.count();
        ledger
    }

    pub fn receive(&mut self, mut entry: Entry, ended: Instant) {
        entry.plan = Some(self.plan.clone());
        self.pending.insert(entry.number, Pending { entry, ended });
    }

    /// Logs and counts what it can at the time `now`.
    pub fn advance(&mut self, now: Instant) -> Result<(), Error> {
        while !self.is_decided()
            && let Some(&next) = self.awaited.peek()
            && self.pending.get(&next).is_some_and(|p| p.is_believed(now))
        {
            self.enter_if(|number, _| number == next)?;
        }
        if self.is_decided() {
            self.pending.clear();
        }
        self.enter_if(|_, pending| now >= pending.ended + LONGEST_WAIT)
    }

    /// Logs every game that is beyond doubt at the time `now`, since no more will end.
    pub fn close(&mut self, now: Instant) -> Result<(), Error> {
        self.advance(now)?;
        self.enter_if(|_, pending| pending.is_believed(now))
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Whether a sequential test has ended the tournament.
    pub fn is_decided(&self) -> bool {
        let accepted = |sprt: statistics::Sprt| sprt.accepted(self.first_bots_pairs());
        self.plan.sprt.and_then(accepted).is_some()
    }

    pub fn first_bots_pairs(&self) -> &Pairs {
        self.first_bots_pairs.pairs()
    }

    fn enter_if(&mut self, is_due: impl Fn(u64, &Pending) -> bool) -> Result<(), Error> {
        let due = self.pending.iter().filter(|&(&n, p)| is_due(n, p));
        for number in Vec::from_iter(due.map(|(&number, _)| number)) {
            if let Some(Pending { entry, .. }) = self.pending.remove(&number) {
                self.log.as_mut().map_or(Ok(()), |log| log.append(&entry))?;
                let place = self.uncounted.partition_point(|&(other, _)| other < number);
                (self.uncounted).insert(place, (number, self.league.games.len()));
                self.league.games.push(entry);
                self.league.missing = self.league.missing.saturating_sub(1);
            }
        }
        self.count();
        Ok(())
    }

    /// Counts the logged games that no awaited one comes before.
    fn count(&mut self) {
        while !self.is_decided()
            && let Some(&(number, place)) = self.uncounted.front()
            && self.awaited.peek().is_none_or(|&next| number <= next)
        {
            self.awaited.next_if_eq(&number);
            self.uncounted.pop_front();
            self.first_bots_pairs.add(&self.league.games[place]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{entry, plan};

    fn ledger(plan: &Plan) -> Ledger<'_> {
        Ledger::new(League::default(), None, plan, "a", Box::new(0..4))
    }

    fn logged(ledger: &Ledger) -> Vec<u64> {
        ledger.league.games.iter().map(|e| e.number).collect()
    }

    #[test]
    fn games_wait_for_a_slow_one_but_not_for_long() {
        let (plan, start) = (plan(), Instant::now());
        let mut ledger = ledger(&plan);
        for number in [1, 0, 3] {
            ledger.receive(entry(number, &["a", "b"], &[0, 1]), start);
            ledger.advance(start).unwrap();
        }
        assert_eq!(logged(&ledger), [0, 1]);
        ledger.advance(start + LONGEST_WAIT).unwrap();
        assert_eq!(logged(&ledger), [0, 1, 3]);
    }

    #[test]
    fn a_signal_keeps_the_games_that_wait_but_not_a_fresh_crash() {
        let (plan, start) = (plan(), Instant::now());
        for (signal, expected) in [(start, &[2][..]), (start + CRASH_DOUBT, &[1, 2])] {
            let mut ledger = ledger(&plan);
            let mut crash = entry(1, &["b", "a"], &[0, 1]);
            crash.result.players[1].ended = Ending::Crashed;
            ledger.receive(crash, start);
            ledger.receive(entry(2, &["a", "b"], &[0, 1]), start);
            ledger.close(signal).unwrap();
            assert_eq!(logged(&ledger), expected);
        }
    }
}
