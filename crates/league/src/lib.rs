//! A contest's log, the one fold from it to standings, and what to play next.
//!
//! The log is a list of events, and a [`League`] is all that they tell. [`Standings`] are the
//! league's games that count, and a [`Report`] is made of those alone. A run, `tournament report` and
//! the site all go this way, so they cannot disagree. A [`Schedule`] lists the games that a league lacks.

mod bot;
mod event;
mod finals;
mod fold;
mod game;
#[cfg(test)]
mod histories;
mod ladder;
mod ledger;
mod log;
mod map;
pub mod report;
mod rules;
mod schedule;
mod settings;
mod shard;
mod standings;
#[cfg(test)]
mod testing;
mod tuning;

pub use bot::{Bot, Build, free_name};
use event::Event;
pub use event::{Entry, Fixture, Plan, Run};
pub use finals::{Bracket, Contender, Draw, Finals, Match, Next};
pub use fold::{League, Version, VersionId};
use formats::Digest;
pub use game::{Played, Seat};
pub use ladder::{Climber, Ladder};
pub use ledger::Ledger;
pub use log::{Log, read};
pub use map::{Map, Source};
pub use report::Report;
pub use rules::Rules;
pub use schedule::{Pairing, Schedule};
pub use settings::{Format, Settings};
pub use shard::Shard;
pub use standings::Standings;
pub use tuning::{Template, Tuning};
