//! From a name on a command line, in a roster or in a folder, to a bot that is ready to play.
//!
//! An [`Entry`] is either a command, which runs where it lies, or a *hand-in*: a folder or an archive.
//! A hand-in is unpacked, recognised, built and frozen in a [`Store`], and each of its games gets a
//! fresh view of that frozen folder. A [`Desk`] turns entries into [`Entrant`]s, for `tournament` and
//! `checkup` alike.

mod archive;
mod build;
mod desk;
mod entry;
mod files;
mod footprint;
mod manifest;
mod monitor;
mod recipe;
mod roster;
mod store;
mod toolchains;
mod view;

pub use desk::{Desk, Entrant, Lease};
pub use entry::{Entry, Origin, list};
pub use monitor::{Finding, Monitor, is_still};
pub use roster::read_roster;
pub use store::Store;

/// Rating takes time that grows as the cube of this.
pub const MOST_ENTRANTS: usize = 500;
