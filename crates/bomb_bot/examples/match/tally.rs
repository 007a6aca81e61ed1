//! The first player's results, with a cause for each round that it did not win.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use bomb_rules::{Bomb, Command, Death, FUSE, Field, PlayerId, Round};
use grid_core::{Bitboard, Point};

/// What the first player went through in a round.
#[derive(Default)]
pub struct Story {
    decisions: Vec<Duration>,
    /// The enemies whom a bomb that it did not lay would have left with no way out.
    spared: Vec<PlayerId>,
    died_before_sudden_death: bool,
    died_last: bool,
}

impl Story {
    /// `round` has its fuses still to burn.
    pub fn add_move(&mut self, round: &Round, command: Command, time: Duration) {
        self.decisions.push(time);
        let here = round.players()[0].position;
        let mut field = round.field().clone();
        field.burn_fuses(|_| ());
        let could_lay = !field.has_bomb_of(0) && field.lay(Bomb::new(here, Some(0)));
        if could_lay && command != Command::Bomb && !round.in_sudden_death() {
            let near = round
                .living()
                .filter(|&(id, cell)| id != 0 && field.blast(here).contains(cell));
            let trapped =
                near.filter(|&(_, cell)| !has_way_out(&field, cell) && has_way_out(&field, here));
            self.spared.extend(trapped.map(|(id, _)| id));
        }
    }

    pub fn add_deaths(&mut self, round: &Round, deaths: &[Death]) {
        if deaths.iter().any(|death| death.player == 0) {
            self.died_before_sudden_death = !round.in_sudden_death();
            self.died_last = round.living().next().is_none();
            self.spared.retain(|&id| round.players()[id].alive);
        }
    }

    fn cause(&self, round: &Round) -> &'static str {
        let points = |id: usize| round.players()[id].points;
        let leads = (1..round.players().len()).all(|id| points(0) > points(id));
        match self {
            _ if round.players()[0].alive => "nobody could be killed",
            Self {
                died_last: true, ..
            } if leads => "died last with another, ahead on points",
            Self {
                died_last: true, ..
            } => "died last with another, not ahead",
            Self {
                died_before_sudden_death: true,
                ..
            } => "trapped before sudden death",
            Self { spared, .. } if !spared.is_empty() => "missed a kill, died in sudden death",
            _ => "died in sudden death",
        }
    }
}

/// Whether a player on `cell` can outlive the bombs, if nobody is in its way.
fn has_way_out(field: &Field, cell: Point) -> bool {
    let mut field = field.clone();
    let mut cells = field.floor().cleared().with([cell]);
    for _ in 0..FUSE {
        cells |= cells.neighbours() & field.walkable();
        field.burn_fuses(|hit| cells.remove(hit.cell));
    }
    !cells.is_empty()
}

#[derive(Default)]
pub struct Tally {
    games: usize,
    games_won: usize,
    rounds: usize,
    wins: usize,
    early_wins: usize,
    early_deaths: usize,
    causes: BTreeMap<&'static str, usize>,
    points: u64,
    all_points: u64,
    decisions: Vec<Duration>,
}

impl Tally {
    pub fn add_game(&mut self, rounds: &[(Round, Story)]) {
        let mut standings = BTreeMap::<PlayerId, (u32, u64)>::new();
        for (round, story) in rounds {
            for (id, player) in round.players().iter().enumerate() {
                let (wins, points) = standings.entry(id).or_default();
                *wins += u32::from(round.winner() == Some(id));
                *points += u64::from(player.points);
            }
            if round.winner() == Some(0) {
                self.wins += 1;
                self.early_wins += usize::from(!round.in_sudden_death());
            } else {
                *self.causes.entry(story.cause(round)).or_default() += 1;
            }
            self.early_deaths += usize::from(story.died_before_sudden_death);
            self.decisions.extend(&story.decisions);
        }
        let own = standings.remove(&0).unwrap_or_default();
        self.games += 1;
        self.games_won += usize::from(standings.values().all(|&other| own > other));
        self.rounds += rounds.len();
        self.points += own.1;
        self.all_points += own.1 + standings.values().map(|other| other.1).sum::<u64>();
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |name: &str, figure: String| writeln!(f, "{name:<42}{figure}");
        row("games won outright", share(self.games_won, self.games))?;
        row("rounds won", share(self.wins, self.rounds))?;
        row("  before sudden death", share(self.early_wins, self.rounds))?;
        row(
            "rounds not won",
            share(self.rounds - self.wins, self.rounds),
        )?;
        for (cause, &count) in &self.causes {
            row(&format!("  {cause}"), share(count, self.rounds))?;
        }
        row(
            "deaths before sudden death",
            share(self.early_deaths, self.rounds),
        )?;
        row("points", format!("{} of {}", self.points, self.all_points))?;
        let mut times = self.decisions.clone();
        times.sort_unstable();
        let Some(slowest) = times.last() else {
            return Ok(());
        };
        let count = times.len();
        let (mean, p99) = (
            times.iter().sum::<Duration>() / count as u32,
            times[count * 99 / 100],
        );
        row(
            "decisions",
            format!("{count}: mean {mean:.1?}, 99% {p99:.1?}, slowest {slowest:.1?}"),
        )
    }
}

/// A share with its 95% Wilson interval.
fn share(count: usize, total: usize) -> String {
    let Some([low, high]) = statistics::interval(count as u64, total as u64) else {
        return "0 of 0".to_owned();
    };
    let [share, low, high] = [count as f64 / total as f64, low, high].map(|part| 100.0 * part);
    format!("{count} of {total}: {share:.1}% ({low:.1} to {high:.1})")
}
