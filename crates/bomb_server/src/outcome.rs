//! How a game ended, for people and for scripts.

use std::fmt;

use bomb_rules::record::Standing;
use result_line::{Ending, GameResult, PlayerResult};

use crate::game::Terms;
use crate::player::Tally;

/// `Display` writes the standings as a table.
pub(crate) struct Outcome {
    terms: Terms,
    rounds_played: u32,
    stopped: bool,
    /// Everyone who played, in order of arrival.
    tallies: Vec<Tally>,
    ranks: Vec<usize>,
}

impl Outcome {
    pub(crate) fn new(
        terms: Terms,
        rounds_played: u32,
        stopped: bool,
        mut tallies: Vec<Tally>,
    ) -> Self {
        tallies.sort_by_key(|tally| tally.ticket);
        let merit = |tally: &Tally| (!tally.forfeited(), tally.wins, tally.score);
        let ranks = result_line::ranks(&Vec::from_iter(tallies.iter().map(merit)));
        Self {
            terms,
            rounds_played,
            stopped,
            tallies,
            ranks,
        }
    }

    pub(crate) fn standings(&self) -> Vec<Standing> {
        let standing = |(rank, tally): (usize, &Tally)| Standing {
            rank,
            name: tally.name.clone(),
            seat: tally.seat,
            wins: tally.wins,
            score: tally.score,
        };
        self.best_first().map(standing).collect()
    }

    /// A sentence for each bot that gave up the game.
    pub(crate) fn forfeits(&self) -> impl Iterator<Item = String> {
        let bots = self.tallies.iter().filter(|tally| tally.launched);
        bots.filter_map(|bot| Some(format!("{} {} and forfeits", bot.name, bot.left?)))
    }

    pub(crate) fn result_line(&self, errors: Vec<String>) -> GameResult {
        let usual = if self.stopped {
            Ending::Stopped
        } else {
            Ending::Finished
        };
        let player = |tally: &Tally| PlayerResult {
            name: tally.name.clone(),
            wins: Some(tally.wins),
            score: tally.score,
            ended: tally.ending().unwrap_or(usual),
            times: tally.times,
        };
        GameResult {
            version: result_line::VERSION,
            game: result_line::Game::Bomb,
            map: self.terms.map.name.clone(),
            seed: self.terms.seed,
            ranks: self.ranks.clone(),
            errors,
            players: self.tallies.iter().map(player).collect(),
        }
    }

    fn best_first(&self) -> impl Iterator<Item = (usize, &Tally)> {
        let mut ranked: Vec<_> = self.ranks.iter().copied().zip(&self.tallies).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Terms {
            map, rounds, seed, ..
        } = &self.terms;
        let (map, played) = (plain_text::inert(&map.name), self.rounds_played);
        writeln!(
            f,
            "map {map}, seed {seed}, rounds played {played} of {rounds}"
        )?;
        writeln!(f, "rank  name        wins  points")?;
        for (rank, tally) in self.best_first() {
            let Tally {
                name, wins, score, ..
            } = tally;
            write!(f, "{:>4}  {name:<10}  {wins:>4}  {score:>6}", rank + 1)?;
            match tally.left {
                Some(departure) if tally.forfeited() => writeln!(f, "  {departure} and forfeits")?,
                Some(departure) => writeln!(f, "  {departure}")?,
                None => writeln!(f)?,
            }
        }
        Ok(())
    }
}
