//! checkup, both ways: a program with one planted fault gets that cause, and a correct one passes.

/// A test for each line, which plants `traits` and wants `cause` and no other. A line with `checks`
/// runs just those, since a whole checkup costs ten times as much.
macro_rules! blames {
    ($($test:ident: $examine:ident($traits:expr, $flags:expr $(, $checks:expr)?) => $cause:expr;)*) => {
        $(#[test]
        fn $test() {
            $examine($traits, &[$flags $(, &["--only", $checks])?].concat()).assert_blames($cause);
        })*
    };
}

mod bomb;
mod class;
mod clinic;
mod command_line;
mod filler;
mod fillit;
