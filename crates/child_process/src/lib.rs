//! Starts a bot in a process group of its own, and makes sure that it ends.
//!
//! ```
//! use child_process::{Child, command};
//! use std::time::{Duration, Instant};
//!
//! let child = Child::spawn(&mut command("sleep 60 & exit 3"))?;
//! let status = child.finish(Instant::now() + Duration::from_secs(30));
//! assert_eq!(status.and_then(|status| status.code()), Some(3)); // `sleep` is gone too
//! # Ok::<(), std::io::Error>(())
//! ```

mod child;
mod command_line;
mod groups;
mod ignored;
mod interrupts;
mod named_files;
mod refusal;
mod sibling;
mod terminal;
mod usage;
mod waiting;
mod watcher;
mod words;
mod wrapper;

pub use child::Child;
pub use command_line::command;
pub use groups::pipe;
pub use interrupts::Interrupts;
pub use named_files::named_files;
pub use sibling::{missing_sibling, sibling};
pub use terminal::reclaim_terminal;
pub use usage::Usage;
pub use waiting::poll_until;
pub use words::{is_label, shell_word, split_label};
pub use wrapper::{BOT_WRAPPER, bot_command, bot_executable};
