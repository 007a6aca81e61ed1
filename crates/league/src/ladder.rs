//! One bot's versions, each of which has challenged the best before it.

use std::fmt::{self, Display, Formatter};

use plain_text::{counted, inert};
use serde::Serialize;
use statistics::{Hypothesis, Sprt};

use crate::standings::PairsOf;
use crate::{League, VersionId};

/// A sequential test of a version against the best so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Challenge {
    pub holder: VersionId,
    pub test: Sprt,
}

/// The versions of a ladder. Its other bots are our own levels, the *rungs*.
#[derive(Serialize)]
pub struct Ladder<'a> {
    /// The label of the best version.
    pub best: Option<&'a str>,
    /// The oldest first.
    pub versions: Vec<Climber<'a>>,
}

/// One version on a ladder.
#[derive(Serialize)]
pub struct Climber<'a> {
    /// Who it is.
    #[serde(skip)]
    pub version: VersionId,
    /// Its name.
    pub label: &'a str,
    /// The version that it has challenged.
    pub against: Option<&'a str>,
    /// How many pairs that took.
    pub pairs: u64,
    share: Option<f64>,
    /// `H1` if it is better, and `H0` if not.
    pub accepted: Option<Hypothesis>,
    /// Its frozen folder.
    pub files: Option<String>,
}

impl<'a> Ladder<'a> {
    /// The ladder as it is now.
    pub fn of(league: &'a League) -> Self {
        let mut ladder = Self {
            best: None,
            versions: Vec::new(),
        };
        for (version, _) in league.field().filter(|(_, it)| it.bot.frozen.is_some()) {
            let climber = Climber::new(league, version);
            if ladder.best.is_none()
                || climber.against == ladder.best && climber.accepted == Some(Hypothesis::H1)
            {
                ladder.best = Some(climber.label);
            }
            ladder.versions.push(climber);
        }
        ladder
    }
}

impl<'a> Climber<'a> {
    fn new(league: &'a League, version: VersionId) -> Self {
        let label = |id| &*league.version(id).bot.label;
        let (challenge, mut tally) = (league.version(version).challenge, PairsOf::new(version));
        if let Some(Challenge { holder, test }) = challenge {
            let mut games = Vec::from_iter(league.games_between([version, holder]));
            games.sort_by_key(|game| game.number);
            // Games that were under way when the test ended have no say in it.
            games
                .iter()
                .find(|game| tally.add(game) && tally.is_decided(test));
        }
        Self {
            version,
            label: label(version),
            against: challenge.map(|it| label(it.holder)),
            pairs: tally.pairs.count(),
            share: tally.pairs.share(),
            accepted: challenge.and_then(|it| it.test.accepted(&tally.pairs)),
            files: None,
        }
    }

    /// What came of its challenge, as it would follow its name.
    pub fn verdict(&self) -> String {
        let (Some(holder), Some(share)) = (self.against.map(inert), self.share) else {
            return "has met no older version".to_owned();
        };
        let finding = match self.accepted {
            Some(Hypothesis::H1) => "beats",
            Some(Hypothesis::H0) => "does not beat",
            None => "is too close to call against",
        };
        format!(
            "{finding} {holder}: {:.0}% of {}",
            100.0 * share,
            counted(2 * self.pairs, "game", "games")
        )
    }
}

impl Display for Ladder<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for climber in &self.versions {
            writeln!(f, "{} {}", inert(climber.label), climber.verdict())?;
            climber
                .files
                .iter()
                .try_for_each(|files| writeln!(f, "  its files are in {}", inert(files)))?;
        }
        self.best
            .iter()
            .try_for_each(|best| writeln!(f, "The best version is {}.", inert(best)))
    }
}
