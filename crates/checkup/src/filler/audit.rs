//! 01-edu's audit: five games against each robot, seats alternating, of which four must be won.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use filler_rules::{Protocol, Seat};
use formats::{GameSummary, Line};
use launch::shell_word;
use launch::{Moment, cores, side_by_side};
use plain_text::counted;
use rand::Rng;

use super::game::{MAP00, MAP01, MAP02, StandardMap};
use crate::exam::{Exam, launch_ours};
use crate::outcome::Outcome;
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

pub fn names(exam: &Exam) -> impl Iterator<Item = &'static str> {
    let pairings = PAIRINGS.iter().filter(|_| exam.options.robots.is_some());
    pairings.map(|pairing| pairing.check)
}

pub struct Audit<'a> {
    exam: &'a Exam,
    folder: PathBuf,
}

/// The player's games in one seat.
#[derive(Clone, Copy, Default)]
struct Record {
    wins: usize,
    games: usize,
}

impl<'a> Audit<'a> {
    pub fn prepare(exam: &'a Exam) -> io::Result<Option<Self>> {
        let Some(given) = &exam.options.robots else {
            return Ok(None);
        };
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
        Ok(Some(Self { exam, folder }))
    }

    pub fn play(&self, report: &mut Report) -> io::Result<()> {
        for pairing in PAIRINGS
            .iter()
            .filter(|pairing| self.exam.wants(&[pairing.check]))
        {
            report.add(pairing.check, self.outcome(pairing)?);
        }
        Ok(())
    }

    fn outcome(&self, pairing: &Pairing) -> io::Result<Outcome> {
        let robot = self.folder.join(pairing.robot);
        if !robot.is_file() {
            return Ok(Outcome::Skip(format!("there is no {}", robot.display())));
        }
        let robot = shell_word(&robot.to_string_lossy()).into_owned();
        let games = self.series(pairing.map, &robot)?;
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
    fn series(&self, map: StandardMap, robot: &str) -> io::Result<Vec<(Seat, GameSummary)>> {
        let options = &self.exam.options;
        // Nearby seeds deal nearly the same game, so these are drawn at random.
        let mut random = self.exam.random();
        let seats = Seat::ALL
            .into_iter()
            .cycle()
            .take(options.games.unwrap_or(USUAL_GAMES) as usize);
        let games = Vec::from_iter(seats.map(|seat| (seat, random.random::<u32>())));
        let deadline = Moment::now() + options.budget / 2;
        let results = side_by_side(cores(), &games, |index, &(seat, seed)| {
            let is_due =
                options.games.is_some() || index < Seat::ALL.len() || Moment::now() < deadline;
            is_due.then(|| Ok((seat, self.game(map, robot, seat, seed)?)))
        });
        results.into_iter().flatten().collect()
    }

    fn game(
        &self,
        map: StandardMap,
        robot: &str,
        seat: Seat,
        seed: u32,
    ) -> io::Result<GameSummary> {
        let mut players = [robot; 2];
        let (program, lease) = (
            &self.exam.program,
            self.exam.program.entrant.lease(Default::default())?,
        );
        let line = match &lease.terms.folder {
            Some(folder) => format!(
                "cd {} && {}",
                shell_word(&folder.to_string_lossy()),
                program.line
            ),
            None => program.line.clone(),
        };
        players[seat.index()] = &line;
        let (seed, time) = (
            seed.to_string(),
            self.exam.options.time.as_secs_f64().to_string(),
        );
        let flags = [
            "--json",
            "--commands",
            "-f",
            "-",
            "-s",
            &seed,
            "--move-time",
            &time,
        ];
        let mut engine = launch_ours(
            "game_engine",
            &[&flags[..], &["-p1", players[0], "-p2", players[1]]].concat(),
        )?;
        engine.send(
            map.opening(Protocol::Anfield, Seat::One)
                .map_text()
                .as_bytes(),
        );
        let ending = engine.end_by(Moment::now() + LONGEST_GAME);
        GameSummary::parse(engine.heard())
            .map_err(|_| io::Error::other(format!("game_engine gave no result: {ending}")))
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
