//! Plays in the Bomb arena.
