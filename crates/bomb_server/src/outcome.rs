//! How a game ended, for people and for scripts.

use std::{fmt, io};

use bomb_rules::record::Standing;
use bomb_rules::wire::MAX_NAME_CHARS;
use formats::{Account, Ending, Game, GameSummary};
use launch::Exit;

use crate::settings::Settings;
use crate::tally::Tally;

/// `Display` writes the standings as a table.
pub(crate) struct Outcome {
    settings: Settings,
    rounds_played: u32,
    stopped: bool,
    /// Everyone who played, in order of arrival.
    tallies: Vec<Tally>,
    ranks: Vec<usize>,
    starved_ms: Option<u64>,
}

impl Outcome {
    pub(crate) fn new(
        settings: Settings,
        rounds_played: u32,
        stopped: bool,
        mut tallies: Vec<Tally>,
        starved_ms: Option<u64>,
    ) -> Self {
        tallies.sort_by_key(|tally| tally.ticket);
        let merit = |tally: &Tally| (!tally.forfeited(), tally.wins, tally.score);
        let ranks = formats::ranks(&Vec::from_iter(tallies.iter().map(merit)));
        Self {
            settings,
            rounds_played,
            stopped,
            tallies,
            ranks,
            starved_ms,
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

    /// A sentence if the machine was too busy for the game to be fair.
    pub(crate) fn warning(&self) -> Option<String> {
        self.starved_ms.map(|ms| {
            format!(
                "the result may be wrong: answers were late while the machine was too busy \
                 ({ms} ms spent waiting for a core)"
            )
        })
    }

    pub(crate) fn result_line(&self, errors: Vec<String>) -> GameSummary {
        let usual = if self.stopped {
            Ending::Stopped
        } else {
            Ending::Finished
        };
        let players = self.tallies.iter().map(|tally| tally.summary(usual));
        let mut summary = GameSummary::new(
            Game::Bomb,
            self.settings.map.name.clone(),
            self.settings.seed,
            players.collect(),
            self.ranks.clone(),
        );
        (summary.errors, summary.starved_ms) = (errors, self.starved_ms);
        summary
    }

    /// One for each bot that had terms.
    pub(crate) fn into_accounts(self) -> io::Result<Vec<Account>> {
        let exits = self.tallies.into_iter().filter_map(|tally| tally.exit);
        exits.map(Exit::into_account).collect()
    }

    fn best_first(&self) -> impl Iterator<Item = (usize, &Tally)> {
        let mut ranked: Vec<_> = self.ranks.iter().copied().zip(&self.tallies).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings {
            map, rounds, seed, ..
        } = &self.settings;
        let (map, played) = (plain_text::inert(&map.name), self.rounds_played);
        writeln!(
            f,
            "map {map}, seed {seed}, rounds played {played} of {rounds}"
        )?;
        let names = self
            .tallies
            .iter()
            .map(|tally| plain_text::width(&tally.name));
        let width = names.fold(MAX_NAME_CHARS, usize::max);
        writeln!(f, "rank  {:<width$}  wins  points", "name")?;
        for (rank, tally) in self.best_first() {
            let Tally {
                name, wins, score, ..
            } = tally;
            let name = plain_text::padded(name, width);
            write!(f, "{:>4}  {name}  {wins:>4}  {score:>6}", rank + 1)?;
            tally
                .remarks()
                .try_for_each(|remark| write!(f, "  {remark}"))?;
            writeln!(f)?;
        }
        self.warning()
            .map_or(Ok(()), |warning| writeln!(f, "{warning}"))
    }
}
