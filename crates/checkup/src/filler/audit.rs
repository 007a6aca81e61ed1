//! 01-edu's audit: five games against each robot, seats alternating, of which four must be won.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use filler_rules::{Protocol, Seat};
use formats::{GameSummary, Orders, Ruling, Terms};
use launch::{Moment, cores, give_orders, shell_word, side_by_side};
use plain_text::counted;
use rand::Rng;

use super::game::{MAP00, MAP01, MAP02, StandardMap};
use crate::exam::{CannotStart, Exam, launch_ours};
use crate::marks::Credit;
use crate::outcome::Outcome;
use crate::process::Process;
use crate::progress::Progress;
use crate::report::Report;

struct Pairing {
    check: &'static str,
    robot: &'static str,
    map_name: &'static str,
    map: StandardMap,
}

/// The last is a bonus, on any map.
#[rustfmt::skip]
const PAIRINGS: [Pairing; 4] = [
    Pairing { check: "audit-wall_e", robot: "wall_e", map_name: "map00", map: MAP00 },
    Pairing { check: "audit-h2_d2", robot: "h2_d2", map_name: "map01", map: MAP01 },
    Pairing { check: "audit-bender", robot: "bender", map_name: "map02", map: MAP02 },
    Pairing { check: "audit-terminator", robot: "terminator", map_name: "map00", map: MAP00 },
];
/// The school's download has one folder for each of these.
const OWN_ROBOTS: &str = if cfg!(target_arch = "aarch64") {
    "m1_robots"
} else {
    "linux_robots"
};
const USUAL_GAMES: u32 = 20;
/// A lower chance than this gets a warning.
const SAFE: f64 = 0.9;
/// Both seats' rates are moved by this many standard errors at once, which covers about 95%.
const SPREAD: f64 = 1.96 / std::f64::consts::SQRT_2;
/// The engine keeps its own deadlines. This only keeps a broken one from hanging the checkup.
const LONGEST_GAME: Duration = Duration::from_secs(3600);

pub fn names() -> [&'static str; PAIRINGS.len()] {
    PAIRINGS.map(|pairing| pairing.check)
}

pub struct Audit {
    folder: PathBuf,
}

/// The games of one pairing.
struct Series<'a> {
    exam: &'a Exam<'a>,
    pairing: &'a Pairing,
    /// The robot's command.
    robot: String,
    /// Without `--games`, no game starts after the first of these, and none goes on after the second.
    last_start: Moment,
    end: Moment,
}

/// The player's games in one seat.
#[derive(Clone, Copy, Default)]
struct Record {
    wins: usize,
    games: usize,
}

impl Audit {
    pub fn against(given: &Path) -> io::Result<Self> {
        let has_robots =
            |folder: &PathBuf| PAIRINGS.iter().any(|it| folder.join(it.robot).is_file());
        let folder = [Path::new(".").join(given), given.join(OWN_ROBOTS)]
            .into_iter()
            .find(has_robots);
        let folder = folder.ok_or_else(|| {
            let robots = PAIRINGS.map(|pairing| pairing.robot).join(", ");
            io::Error::other(format!(
                "--robots {}: it has none of {robots}",
                given.display()
            ))
        })?;
        Ok(Self { folder })
    }

    /// Each pairing starts games for its share of one more budget, and gives them up after a whole one.
    pub fn play(&self, exam: &Exam, report: &mut Report) -> io::Result<()> {
        let wanted = Vec::from_iter(PAIRINGS.iter().filter(|it| exam.options.wants(&[it.check])));
        for pairing in &wanted {
            let (robot, now) = (self.folder.join(pairing.robot), Moment::now());
            let series = Series {
                exam,
                pairing,
                robot: shell_word(&robot.to_string_lossy()).into_owned(),
                last_start: now + exam.options.budget / wanted.len() as u32,
                end: now + exam.budget(),
            };
            let outcome = if robot.is_file() {
                series.outcome()?
            } else {
                Outcome::Skip(format!("there is no {}", robot.display()))
            };
            // Strength is for a tournament to measure, and is no part of a mark.
            report.add_with(pairing.check, Credit::default(), outcome);
        }
        Ok(())
    }
}

impl Series<'_> {
    fn outcome(&self) -> io::Result<Outcome> {
        let (pairing, games) = (self.pairing, self.play()?);
        let (mut records, mut faults) = ([Record::default(); 2], Vec::new());
        for (seat, result) in &games {
            let (own, other) = (seat.index(), seat.other().index());
            if let Some(fault) = result.players[other]
                .fault
                .as_ref()
                .filter(|it| it.turn <= 2)
            {
                return Ok(Outcome::Skip(format!(
                    "{} does not play here: it {}",
                    pairing.robot, fault.cause
                )));
            }
            records[own].games += 1;
            records[own].wins += usize::from(result.ranks[own] < result.ranks[other]);
            faults.extend(result.players[own].fault.clone());
        }
        if records.iter().any(|record| record.games == 0) {
            return Ok(Outcome::Skip(format!(
                "its games on {} take longer than --budget; --games N plays N however long they take",
                pairing.map_name
            )));
        }
        let [low, high] =
            [-SPREAD, SPREAD].map(|z| chance_of_passing(records.map(|it| it.bound(z))));
        let chance = chance_of_passing(records.map(Record::rate));
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let mut message = format!(
            "{} chance of winning 4 of 5 (likely {} to {}); it won {} of {} on {}",
            percent(chance),
            percent(low),
            percent(high),
            records[0].wins + records[1].wins,
            games.len(),
            pairing.map_name,
        );
        if let Some(first) = faults.first() {
            message += &format!(
                "; it erred in {}, and in the first it {}",
                counted(faults.len(), "game", "games"),
                first.cause
            );
        }
        Ok(if chance >= SAFE && faults.is_empty() {
            Outcome::Pass(message)
        } else {
            Outcome::Warn(message)
        })
    }

    /// Each game, with the player's seat in it.
    fn play(&self) -> io::Result<Vec<(Seat, GameSummary)>> {
        let options = &self.exam.options;
        // Nearby seeds deal nearly the same game, so these are drawn at random.
        let mut random = options.random();
        let seats = Seat::ALL
            .into_iter()
            .cycle()
            .take(options.games.unwrap_or(USUAL_GAMES) as usize);
        let games = Vec::from_iter(seats.map(|seat| (seat, random.random::<u32>())));
        // A class has a bar of its own.
        let progress = (!self.exam.is_marked()).then(|| Progress::new(games.len(), "games"));
        progress.iter().for_each(|it| it.begin(self.pairing.check));
        let results = side_by_side(cores(), &games, |index, &(seat, seed)| {
            let is_due = options.games.is_some()
                || index < Seat::ALL.len()
                || Moment::now() < self.last_start;
            let result = if is_due { self.game(seat, seed)? } else { None };
            result.iter().zip(&progress).for_each(|(_, it)| it.step());
            Ok(result.map(|result| (seat, result)))
        });
        results.into_iter().filter_map(Result::transpose).collect()
    }

    /// Gives `None` if the time ran out. The engine starts the player as it does in a tournament.
    fn game(&self, seat: Seat, seed: u32) -> io::Result<Option<GameSummary>> {
        let (options, lease) = (self.exam.options, self.exam.lease()?);
        let mut players = [
            (&self.robot, Terms::default()),
            (&self.exam.program.line, lease.terms.clone()),
        ];
        if seat == Seat::One {
            players.reverse();
        }
        let mut engine = launch_ours("game_engine", |command| {
            command
                .args(["--json", "--commands", "-f", "-", "-s", &seed.to_string()])
                .args(["--move-time", &options.time.as_secs_f64().to_string()])
                .args(["-p1", players[0].0, "-p2", players[1].0]);
            let seats = players.map(|(line, terms)| formats::Seat {
                name: line.clone(),
                terms,
            });
            give_orders(
                command,
                &Orders {
                    seats: seats.into(),
                    hides_stderr: true,
                },
            )
        })?;
        let map = self
            .pairing
            .map
            .opening(Protocol::Anfield, Seat::One)
            .map_text();
        engine.send(map.as_bytes());
        engine.close_input();
        let end = options
            .games
            .map_or(self.end, |_| Moment::now() + LONGEST_GAME);
        if !engine.wait_until(end, Process::has_exited) {
            engine.terminate();
            engine.end();
            return Ok(None);
        }
        let ending = engine.end();
        match serde_json::from_slice(engine.heard()) {
            Ok(Ruling::Played(result, _)) => Ok(Some(result)),
            Ok(Ruling::EmptySeat(empty, account)) => {
                let cause = account.end.offence().unwrap_or_default();
                Err(if empty == seat.index() {
                    io::Error::other(CannotStart(format!("{} {cause}", self.exam.program.line)))
                } else {
                    io::Error::other(format!("{} {cause}", self.robot))
                })
            }
            Err(_) => Err(io::Error::other(format!(
                "game_engine gave no result: {ending}"
            ))),
        }
    }
}

impl Record {
    /// The chance to win the next game. Half a win and half a loss are added (Jeffreys' prior),
    /// since a few wins in a row are no certainty.
    fn rate(self) -> f64 {
        (self.wins as f64 + 0.5) / (self.games as f64 + 1.0)
    }

    /// The share of wins, moved by `z` standard errors as in Wilson's interval.
    fn bound(self, z: f64) -> f64 {
        let (wins, games) = (self.wins as f64, self.games as f64);
        let margin = z * (wins * (games - wins) / games + z * z / 4.0).sqrt();
        ((wins + z * z / 2.0 + margin) / (games + z * z)).clamp(0.0, 1.0)
    }
}

/// From the chance to win a game in each seat. The auditor may start with either.
fn chance_of_passing([one, two]: [f64; 2]) -> f64 {
    let at_most_one_loss = |thrice: f64, twice: f64| {
        thrice.powi(3) * twice.powi(2)
            + 3.0 * (1.0 - thrice) * thrice.powi(2) * twice.powi(2)
            + 2.0 * (1.0 - twice) * thrice.powi(3) * twice
    };
    (at_most_one_loss(one, two) + at_most_one_loss(two, one)) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_is_that_of_all_ways_to_win_four() {
        for rates in [[0.5, 0.5], [1.0, 0.0], [0.9, 0.6], [1.0, 1.0]] {
            let mut sum = 0.0;
            for first_seat in 0..2 {
                for wins in (0..32_u32).filter(|wins| wins.count_ones() >= 4) {
                    let chance = |game: usize| {
                        let rate: f64 = rates[(first_seat + game) % 2];
                        if wins >> game & 1 == 1 {
                            rate
                        } else {
                            1.0 - rate
                        }
                    };
                    sum += (0..5).map(chance).product::<f64>() / 2.0;
                }
            }
            assert!((chance_of_passing(rates) - sum).abs() < 1e-12);
        }
    }

    #[test]
    fn a_rate_has_wilsons_bounds() {
        let rates = [-1.96, 0.0, 1.96].map(|z| Record { wins: 8, games: 10 }.bound(z));
        assert_eq!(
            rates.map(|rate| (rate * 1000.0).round()),
            [490.0, 800.0, 943.0]
        );
    }
}
