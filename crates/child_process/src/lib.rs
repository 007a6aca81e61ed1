//! Starts a bot in a process group of its own, and makes sure that it ends.
