//! Packs tetriminos into the smallest square.
