//! What is fixed when a game starts.

use std::sync::Arc;

use crate::maps::NamedMap;
use crate::pace::Pace;

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) map: Arc<NamedMap>,
    pub(crate) pace: Pace,
    pub(crate) rounds: u32,
    pub(crate) seed: u64,
}
