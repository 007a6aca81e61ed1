//! The rules, piece dealer and wire format of Filler.
