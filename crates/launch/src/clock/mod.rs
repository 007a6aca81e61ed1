//! Deadlines that do not charge a bot for the machine's trouble.
//!
//! A [`Moment`] is read from a clock that stands still while the referee is stopped, as by Ctrl-Z.
//! [`Starvation`] tells whether the deadlines that were missed were missed for want of a free core.

mod beat;
mod moment;
mod starvation;

pub use moment::{Moment, any_readable, poll_until};
pub use starvation::Starvation;
