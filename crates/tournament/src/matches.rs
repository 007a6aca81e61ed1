//! Seeing one game through: its bots' folders, any forfeit, and its referee.

use std::io::{self, Read};
use std::os::fd::BorrowedFd;
use std::sync::atomic::Ordering;
use std::time::Duration;

use formats::{Account, End, Ending, GameSummary, Orders, Ruling, Seat};
use league::{Fixture, Source};
use site::{Archive, Draft};

use crate::field::Player;
use crate::referee::{Attempt, Referee};
use crate::{games, say, verdict};

/// One game between some of the field.
pub(crate) struct Match<'a> {
    pub fixture: Fixture,
    pub map: &'a str,
    /// By seat.
    pub players: Vec<&'a Player>,
    /// Whether a bot that cannot start forfeits. Otherwise it ends the tournament.
    pub has_forfeits: bool,
    /// Whether the bots' stderr stays out of the record.
    pub hides_stderr: bool,
    /// The first is the tournament's signal.
    pub stops: &'a [BorrowedFd<'a>],
}

/// A game's result for all its seats, and what was made of its record if it was no walkover.
pub(crate) struct Outcome<T> {
    pub result: GameSummary,
    pub accounts: Vec<Account>,
    pub record: Option<T>,
}

/// Why a game has no result.
pub(crate) enum Trouble {
    /// The tournament is ending.
    Stopped,
    /// It may have one another time.
    Machine(cli::Error),
    /// A bot cannot start, and may not forfeit.
    Bot(cli::Error),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Machine(error.into())
    }
}

impl Match<'_> {
    /// Plays it, with its record packed for any `archive`.
    pub fn play_and_keep(
        &self,
        archive: Option<&Archive>,
    ) -> Result<Outcome<io::Result<Draft>>, Trouble> {
        self.play(
            archive.map(|it| |record: &mut dyn Read, names| it.read(record, names, &self.fixture)),
        )
    }

    /// Runs the referee until the bots that are able to play have played an undisturbed game. Any
    /// `reader` is given its record, with the names of those in it.
    pub fn play<T>(
        &self,
        reader: Option<impl Fn(&mut dyn Read, Vec<String>) -> T>,
    ) -> Result<Outcome<T>, Trouble> {
        let excuses = self
            .players
            .iter()
            .map(|player| Ok(self.excuse(player)?.unwrap_or_default()));
        let mut accounts = excuses.collect::<io::Result<Vec<Account>>>()?;
        // A bot that is killed from outside twice in one game is taken to be doing it itself.
        let mut may_repeat = true;
        loop {
            let present = Vec::from_iter(
                (0..accounts.len()).filter(|&seat| accounts[seat].end.offence().is_none()),
            );
            if present.len() < 2 {
                let result = verdict::settle(&self.fixture, &present, None, &mut accounts);
                return Ok(Outcome {
                    result,
                    accounts,
                    record: None,
                });
            }
            let (ruling, record) = self.referee(&present, reader.as_ref())?;
            match ruling {
                ruling if was_disturbed(&ruling) && may_repeat => may_repeat = false,
                Ruling::EmptySeat(place, account)
                    if self.has_forfeits || !account.end.is_forfeit() =>
                {
                    accounts[present[place]] = account
                }
                Ruling::EmptySeat(place, account) => {
                    return Err(Trouble::Bot(
                        self.players[present[place]].cannot_start(&account),
                    ));
                }
                Ruling::Played(result, seen) => {
                    self.check_that_all_started(&result, &present)?;
                    present
                        .iter()
                        .zip(seen)
                        .for_each(|(&seat, seen)| accounts[seat] = seen);
                    let result =
                        verdict::settle(&self.fixture, &present, Some(result), &mut accounts);
                    return Ok(Outcome {
                        result,
                        accounts,
                        record,
                    });
                }
            }
        }
    }

    fn referee<T>(
        &self,
        present: &[usize],
        reader: Option<&impl Fn(&mut dyn Read, Vec<String>) -> T>,
    ) -> Result<(Ruling, Option<T>), Trouble> {
        let players = present.iter().map(|&seat| self.players[seat]);
        let leases = players
            .clone()
            .map(|player| player.entrant.lease(self.fixture.rules.limits()));
        let leases = leases.collect::<io::Result<Vec<_>>>()?;
        let names = Vec::from_iter(players.clone().map(|player| player.public_name.clone()));
        let seats = names.iter().zip(&leases).map(|(name, lease)| Seat {
            name: name.clone(),
            terms: lease.terms.clone(),
        });
        let fixture = Fixture {
            seats: players.map(|player| player.bot.clone()).collect(),
            ..self.fixture.clone()
        };
        let fresh = (fixture.map == Source::Random)
            .then(|| games::random_map(&self.fixture))
            .transpose()?;
        let referee = Referee {
            fixture: &fixture,
            map: fresh.as_deref().unwrap_or(self.map),
            orders: Orders {
                seats: seats.collect(),
                hides_stderr: self.hides_stderr,
            },
            stops: self.stops,
        };
        let cause =
            match referee.run(reader.map(|read| |record: &mut dyn Read| read(record, names))) {
                Attempt::Stopped => return Err(Trouble::Stopped),
                Attempt::Ruled(Ruling::Played(result, seen), _)
                    if [result.players.len(), seen.len()] != [present.len(); 2] =>
                {
                    format!("it had {} players", result.players.len())
                }
                Attempt::Ruled(ruling, record) => return Ok((ruling, record)),
                Attempt::Failed(cause) => cause,
            };
        let bots = Vec::from_iter(fixture.seats.iter().map(|bot| &*bot.label)).join(" against ");
        Err(Trouble::Machine(
            format!("{bots} on {} gave no result: {cause}", fixture.map.name()).into(),
        ))
    }

    /// The account of a bot that is not to play.
    fn excuse(&self, player: &Player) -> io::Result<Option<Account>> {
        if player.is_benched.load(Ordering::Relaxed) {
            return Ok(Some(End::Benched.into()));
        }
        self.has_forfeits
            .then(|| player.trial(&self.fixture, self.stops[0]))
            .transpose()
            .map(Option::flatten)
    }

    /// Without forfeits nobody has been tried, and a typo must not pass for a string of crashes.
    fn check_that_all_started(
        &self,
        result: &GameSummary,
        present: &[usize],
    ) -> Result<(), Trouble> {
        for (&seat, played) in present
            .iter()
            .zip(&result.players)
            .filter(|_| !self.has_forfeits)
        {
            let player = self.players[seat];
            if played.times.moves == 0
                && played.ended != Ending::Timeout
                && !player.has_port(self.fixture.game)
                && let Some(account) = player.try_start(&self.fixture, self.stops[0])?
            {
                return Err(Trouble::Bot(player.cannot_start(&account)));
            }
        }
        Ok(())
    }
}

impl Player {
    /// Tries the bot once, so that it need not be waited for in every game if it cannot start. Gives
    /// its account if so. Only the game and the rules of `fixture` matter.
    pub fn trial(&self, fixture: &Fixture, stop: BorrowedFd) -> io::Result<Option<Account>> {
        let mut known = self
            .trial
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner);
        if known.is_none() {
            let failure = self.try_start(fixture, stop)?;
            if let Some(offence) = failure.as_ref().and_then(|account| account.end.offence()) {
                say(format_args!(
                    "{} forfeits, since it {offence}",
                    self.bot.label
                ));
            }
            *known = Some(failure);
        }
        Ok(known.clone().flatten())
    }

    fn try_start(&self, fixture: &Fixture, stop: BorrowedFd) -> io::Result<Option<Account>> {
        if self.entrant.failure.is_some() {
            return Ok(self.entrant.failure.clone());
        }
        let (lease, startup) = (
            self.entrant.lease(fixture.rules.limits())?,
            fixture.rules.startup_ms.unwrap_or(0),
        );
        let has_port = self.has_port(fixture.game);
        launch::try_start(
            &self.entrant.spec().line,
            &lease.terms,
            has_port,
            Duration::from_millis(startup),
            stop,
        )
    }

    fn has_port(&self, game: formats::Game) -> bool {
        game.has_ports() && !self.entrant.spec().on_stdio
    }

    /// The error that ends a tournament with no forfeits. What the bot or its build said goes to
    /// stderr at once, since an error is one line.
    pub fn cannot_start(&self, account: &Account) -> cli::Error {
        let label = &self.bot.label;
        account
            .stderr
            .lines()
            .for_each(|line| say(format_args!("[{label}] {line}")));
        format!("{label} {}", account.end.offence().unwrap_or_default()).into()
    }
}

fn was_disturbed(ruling: &Ruling) -> bool {
    let Ruling::Played(result, accounts) = ruling else {
        return false;
    };
    let mut seats = result.players.iter().zip(accounts);
    seats
        .any(|(player, account)| player.ended == Ending::Crashed && account.end.came_from_outside())
}
