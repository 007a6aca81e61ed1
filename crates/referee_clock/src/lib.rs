//! Deadlines that do not charge a bot for the machine's trouble.
//!
//! A [`Moment`] is read from a clock that stands still while the referee is stopped, as by Ctrl-Z.
//! [`Starvation`] tells whether the deadlines that were missed were missed for want of a free core.
//!
//! ```
//! use referee_clock::{Moment, Starvation, poll_until};
//! use std::time::Duration;
//!
//! let mut starvation = Starvation::default();
//! starvation.asked();
//! let deadline = Moment::now() + Duration::from_millis(5);
//! if !poll_until(&mut [/* the bot's output */], Some(deadline))? {
//!     starvation.missed();
//! }
//! let starved_ms: Option<u64> = starvation.starved_ms();
//! # Ok::<(), std::io::Error>(())
//! ```

mod clock;
mod moment;
mod run_queue;
mod starvation;

pub use moment::{Moment, poll_until};
pub use starvation::Starvation;
