//! checkup, both ways: a program with one planted fault gets that cause, and a correct one passes.

/// A test for each line, which plants `traits` and wants `cause` and no other.
macro_rules! blames {
    ($($test:ident: $examine:ident($traits:expr, $flags:expr) => $cause:expr;)*) => {
        $(#[test]
        fn $test() {
            $examine($traits, $flags).assert_blames($cause);
        })*
    };
}

mod bomb;
mod clinic;
mod command_line;
mod filler;
mod fillit;
