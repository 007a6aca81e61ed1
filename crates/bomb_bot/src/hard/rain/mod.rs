//! Sudden death, in which ownerless bombs fall like rain.
//!
//! [`outlook`] works out what the next bombs could do, [`risk`] turns that into a player's chance
//! of dying soon, and [`policy`] scores the commands by it.

mod outlook;
mod policy;
mod risk;

pub(super) use self::policy::evaluate;
