//! Plays Filler.
