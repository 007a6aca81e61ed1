//! Logging and counting games as they end.
//!
//! Games are counted in the order of the schedule, whichever ends first. So neither the number of
//! jobs nor a break in the run can change where a sequential test stops. The log follows that order
//! too, but does not wait long for it.

use std::collections::{BTreeMap, VecDeque};
use std::iter::Peekable;
use std::time::{Duration, Instant};

use formats::Ending;
use statistics::Pairs;

use crate::standings::PairsOf;
use crate::{Entry, League, Log, Schedule, Standings};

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
        let mut seats = self.entry.result.players.iter().zip(&self.entry.accounts);
        let has_crash = seats
            .any(|(player, account)| player.ended == Ending::Crashed && !account.end.is_forfeit());
        now >= self.ended + CRASH_DOUBT || !has_crash
    }
}

/// Takes the games of a schedule as they end.
pub struct Ledger<'a> {
    log: &'a mut Log,
    /// The numbers of the games that this run has yet to count, in order.
    awaited: Peekable<Box<dyn Iterator<Item = u64> + 'a>>,
    /// By their numbers.
    pending: BTreeMap<u64, Pending>,
    /// The numbers of the logged games that are yet to be counted, each with its place in the league.
    uncounted: VecDeque<(u64, Option<usize>)>,
    first_bots: Option<PairsOf>,
}

impl<'a> Ledger<'a> {
    /// A ledger for the run that has begun in `log`.
    pub fn new(log: &'a mut Log, schedule: &'a Schedule) -> Self {
        let league = log.league();
        let first_bot = Standings::of(league).first_bot;
        let counts = |game: &crate::Played| {
            first_bot.is_some()
                && league.seats_in(game).count() == 2
                && league.is_part_of(&league.series[0], game)
                && !schedule.plays_again(game)
        };
        let logged = league
            .games()
            .iter()
            .enumerate()
            .filter(|(_, game)| counts(game));
        let mut uncounted = Vec::from_iter(logged.map(|(place, game)| (game.number, Some(place))));
        uncounted.sort_unstable();
        let awaited: Box<dyn Iterator<Item = u64>> =
            Box::new(schedule.unplayed().map(|game| game.number));
        let mut ledger = Self {
            log,
            awaited: awaited.peekable(),
            pending: BTreeMap::new(),
            uncounted: uncounted.into(),
            first_bots: first_bot.map(PairsOf::new),
        };
        ledger.count();
        ledger
    }

    /// The league as it is now.
    pub fn league(&self) -> &League {
        self.log.league()
    }

    /// Takes a game that `ended` at that time.
    pub fn receive(&mut self, entry: Entry, ended: Instant) {
        self.pending.insert(entry.number, Pending { entry, ended });
    }

    /// Logs and counts what it can at the time `now`.
    pub fn advance(&mut self, now: Instant) -> Result<(), cli::Error> {
        while !self.is_decided()
            && let Some(&next) = self.awaited.peek()
            && self.pending.get(&next).is_some_and(|p| p.is_believed(now))
        {
            self.enter(next)?;
        }
        if self.is_decided() {
            self.pending.clear();
        }
        self.enter_if(|pending| now >= pending.ended + LONGEST_WAIT)
    }

    /// Logs every game that is beyond doubt at the time `now`, since no more will end.
    pub fn close(&mut self, now: Instant) -> Result<(), cli::Error> {
        self.advance(now)?;
        self.enter_if(|pending| pending.is_believed(now))
    }

    /// Whether a game has ended that is not yet in the log.
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// The run's sequential test, if it has one.
    pub fn sprt(&self) -> Option<statistics::Sprt> {
        self.league().series[0].plan.sprt
    }

    /// Whether a sequential test has ended the tournament.
    pub fn is_decided(&self) -> bool {
        let test = self.sprt().zip(self.first_bots.as_ref());
        test.is_some_and(|(sprt, pairs)| pairs.is_decided(sprt))
    }

    /// The first bot's pairs so far, unless all meet all.
    pub fn first_bots_pairs(&self) -> Option<&Pairs> {
        Some(&self.first_bots.as_ref()?.pairs)
    }

    fn enter_if(&mut self, is_due: impl Fn(&Pending) -> bool) -> Result<(), cli::Error> {
        let due = self.pending.iter().filter(|(_, pending)| is_due(pending));
        Vec::from_iter(due.map(|(&number, _)| number))
            .into_iter()
            .try_for_each(|number| self.enter(number))
    }

    fn enter(&mut self, number: u64) -> Result<(), cli::Error> {
        if let Some(Pending { entry, .. }) = self.pending.remove(&number) {
            let place = self.log.add(Box::new(entry))?;
            let index = self.uncounted.partition_point(|&(other, _)| other < number);
            self.uncounted.insert(index, (number, place));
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
            let game = place.map(|place| &self.log.league().games()[place]);
            if let (Some(pairs), Some(game)) =
                (&mut self.first_bots, game.filter(|game| !game.is_starved))
            {
                pairs.add(game);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Contest, played};

    fn logged(ledger: &Ledger) -> Vec<u64> {
        ledger
            .league()
            .games()
            .iter()
            .map(|game| game.number)
            .collect()
    }

    fn four_games(log: &mut Log) -> (Schedule, Vec<Entry>) {
        let schedule = Contest::of(&["a", "b"], 2, 2).begin(log);
        let games = schedule
            .unplayed()
            .map(|game| played(&schedule, &game))
            .collect();
        (schedule, games)
    }

    #[test]
    fn games_wait_for_a_slow_one_but_not_for_long() {
        let (mut log, start) = (Log::default(), Instant::now());
        let (schedule, games) = four_games(&mut log);
        let mut ledger = Ledger::new(&mut log, &schedule);
        for number in [1, 0, 3] {
            ledger.receive(games[number].clone(), start);
            ledger.advance(start).unwrap();
        }
        assert_eq!(logged(&ledger), [0, 1]);
        ledger.advance(start + LONGEST_WAIT).unwrap();
        assert_eq!(logged(&ledger), [0, 1, 3]);
    }

    #[test]
    fn a_signal_keeps_the_games_that_wait_but_not_a_fresh_crash() {
        let start = Instant::now();
        for (signal, expected) in [(start, &[2][..]), (start + CRASH_DOUBT, &[1, 2])] {
            let mut log = Log::default();
            let (schedule, mut games) = four_games(&mut log);
            let mut ledger = Ledger::new(&mut log, &schedule);
            games[1].result.players[1].ended = Ending::Crashed;
            ledger.receive(games[1].clone(), start);
            ledger.receive(games[2].clone(), start);
            ledger.close(signal).unwrap();
            assert_eq!(logged(&ledger), expected);
        }
    }
}
