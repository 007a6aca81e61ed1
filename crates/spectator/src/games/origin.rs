//! How a game was started.

/// What it takes to start a game again, as far as its record tells.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The referee's seed.
    pub seed: Option<i128>,
    /// Filler: each player's command, made inert. A person has none.
    pub commands: Vec<Option<String>>,
    /// Filler: whether a piece wrapped round an edge.
    pub has_wrapped: bool,
    /// Bomb: the time for an answer, in milliseconds.
    pub tick_ms: Option<u64>,
}
