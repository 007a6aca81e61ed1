//! Sudden death, in which ownerless bombs fall like rain.
//!
//! [`outlook`] works out what the next bombs could do, [`features`] turns that into numbers, and
//! the [`network`] turns those into a risk, by which [`policy`] scores the commands.

mod features;
mod network;
mod outlook;
mod policy;
mod trainer;

pub(super) use self::network::RISK_NETWORK;
pub(super) use self::policy::evaluate;
pub use self::trainer::Trainer;
