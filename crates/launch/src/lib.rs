//! The one way to start, watch, limit, confine and end a bot, with the referees' clock.
//!
//! A [`Spec`] is a bot as people name it. A [`Launch`] starts its [`command`], under [`Terms`] if it
//! is in a contest, and the [`Process`] owns it and all that it starts. The referees, `tournament`
//! and `checkup` all go this way, so they cannot disagree about a bot.
//!
//! [`Terms`]: formats::Terms

mod child;
mod clock;
mod command;
mod cores;
mod exit_notice;
mod groups;
mod ignored;
mod interrupts;
mod meter;
mod named_paths;
mod orders;
mod process;
mod processes;
mod refusal;
mod sandbox;
mod sibling;
mod spec;
mod stderr_log;
mod strays;
mod terminal;
#[cfg(test)]
mod tests;
mod trial;
mod usage;
mod watch;

pub use clock::{Moment, Starvation, any_readable, poll_until};
pub use command::{command, executable, on_path, shell_word};
pub use cores::{cores, side_by_side};
pub use groups::pipe;
pub use interrupts::Interrupts;
pub use named_paths::{lone_word, mentioned_paths, named_files, named_paths};
pub use orders::{give_orders, orders};
pub use process::{Exit, Launch, Pipes, Process};
pub use processes::{Reader, reader_of};
pub use refusal::StartError;
pub use sandbox::{check_sandbox, every_sandbox_shows, take_over};
pub use sibling::{missing_sibling, sibling};
pub use spec::{STDIO, Spec, is_label};
pub use terminal::reclaim_terminal;
pub use trial::{NEVER_CONNECTS, try_start};
pub use usage::Usage;
