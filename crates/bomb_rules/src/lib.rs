//! The rules and wire format of the Bomb arena.
