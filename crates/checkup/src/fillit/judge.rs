//! Tells what is wrong with what a solver did.

use filler_rules::wire::quoted;
use grid_core::{Piece, Point, Size};

use super::causes::*;
use super::puzzles::Puzzle;
use super::runs::Run;
use crate::outcome::Cause;

const ERROR: &str = "error\n";

/// A cause, and what was seen.
pub type Fault = (Cause, String);

/// For a run that ended by itself.
pub fn answer(puzzle: &Puzzle, run: &Run, ours: &str) -> Option<Fault> {
    if run.ending.is_crash() {
        let cause = if run.stdout == ours {
            CRASH_AT_EXIT
        } else {
            CRASH
        };
        return Some((cause, run.ending.to_string()));
    }
    if run.stdout == ours {
        return None;
    }
    let cause = match difference(puzzle, &run.stdout, ours) {
        cause if cause == NO_OUTPUT && says_error(run) => REFUSES,
        cause => cause,
    };
    Some((
        cause,
        format!(
            "{}, and the answer is {}",
            run.summary(),
            quoted(ours.as_bytes())
        ),
    ))
}

/// For a bad input, which `file` describes and which breaks the `rule`.
pub fn refusal(file: &str, rule: &'static str, run: &Run) -> Option<Fault> {
    let (text, ending) = (run.stdout.as_str(), &run.ending);
    let cause = match text {
        ERROR if ending.is_crash() => return Some((CRASH_AT_EXIT, ending.to_string())),
        _ if ending.is_crash() => return Some((crashes_on(file), ending.to_string())),
        _ if ending.status.is_none() => hangs_on(file),
        ERROR => return None,
        _ if !drawn_rows(text).is_empty() => accepts(file, rule),
        _ if text.trim() == ERROR.trim() => ERROR_LAYOUT,
        _ if text.lines().any(|line| line == ERROR.trim()) => STRAY,
        _ if !text.trim().is_empty() => ERROR_TEXT,
        _ if !ending.stderr.is_empty() => ERROR_STREAM,
        _ if ending.has_failed() => ERROR_TEXT,
        _ => NO_ERROR,
    };
    Some((cause, run.summary()))
}

/// Whether it refused its input in so many words, on either stream.
pub fn says_error(run: &Run) -> bool {
    let said = format!("{}{}", run.stdout, run.ending.stderr).to_lowercase();
    !run.ending.is_crash() && ["error", "invalid"].iter().any(|word| said.contains(word))
}

/// For a call with no file, or with two. The subject leaves the words of the message open.
pub fn usage(run: &Run) -> Option<Fault> {
    let said = format!("{}{}", run.stdout, run.ending.stderr);
    let has_ended_well = run.ending.status.is_some() && !run.ending.is_crash();
    let is_message = said.trim().contains(' ') || said.to_lowercase().contains("usage");
    match (has_ended_well, is_message) {
        (true, true) => None,
        (true, false) => Some((USAGE, run.summary())),
        (false, _) => Some((USAGE, run.ending.to_string())),
    }
}

/// The lines of `text` that could be rows of a square, whatever its symbols.
fn drawn_rows(text: &str) -> Vec<&str> {
    let is_row = |row: &&str| {
        let is_of = |is_letter: fn(&u8) -> bool| row.bytes().all(|it| it == b'.' || is_letter(&it));
        let is_a_word = row.to_lowercase().starts_with(ERROR.trim());
        let is_one_of_a_square = row.len() == text.lines().count();
        let is_drawn =
            is_of(u8::is_ascii_uppercase) || is_one_of_a_square && is_of(u8::is_ascii_lowercase);
        !row.is_empty() && !is_a_word && is_drawn
    };
    text.lines().map(str::trim_end).filter(is_row).collect()
}

/// A slip of form is named only if the packing under it is right.
fn difference(puzzle: &Puzzle, theirs: &str, ours: &str) -> Cause {
    let (rows, our_rows) = (drawn_rows(theirs), Vec::from_iter(ours.lines()));
    if theirs.split_whitespace().collect::<String>() == our_rows.concat() {
        LAYOUT
    } else if is_respelt(theirs, ours) {
        SYMBOLS
    } else if rows.ends_with(&our_rows) && theirs.lines().count() > our_rows.len() {
        STRAY
    } else if rows.is_empty() {
        NO_OUTPUT
    } else if rows.iter().any(|row| row.len() != rows.len()) {
        NOT_SQUARE
    } else {
        let wanted = puzzle.tidied().0;
        let drawn = pieces_in(&rows);
        let count = |pieces: &[Piece], shape| pieces.iter().filter(|&piece| piece == shape).count();
        let letters = Vec::from_iter(drawn.iter().map(|&(letter, _)| letter));
        let drawn = Vec::from_iter(drawn.into_iter().map(|(_, piece)| piece));
        if drawn.len() != wanted.len()
            || wanted
                .iter()
                .any(|shape| count(&drawn, shape) != count(&wanted, shape))
        {
            MISSHAPEN
        } else if drawn != wanted || !letters.into_iter().eq((b'A'..).take(wanted.len())) {
            LETTERS
        } else if rows.len() > our_rows.len() {
            TOO_LARGE
        } else {
            ORDER
        }
    }
}

/// Whether it is our answer in lower case, or with another mark for a free cell.
fn is_respelt(theirs: &str, ours: &str) -> bool {
    let agree = |(their, our): (char, char)| {
        their.eq_ignore_ascii_case(&our) || our == '.' && !their.is_alphabetic() && their != '\n'
    };
    theirs.len() == ours.len() && theirs.chars().zip(ours.chars()).all(agree)
}

/// Each mark but `.`, in order, with the shape that it makes.
fn pieces_in(rows: &[&str]) -> Vec<(u8, Piece)> {
    let size = Size::new(rows.len(), rows.len());
    let mark_at = |cell: Point| rows[cell.row as usize].as_bytes()[cell.col as usize];
    let piece = |mark| Piece::new(size, size.points().filter(|&cell| mark_at(cell) == mark));
    let marks = (0..=u8::MAX).filter(|&mark| mark != b'.');
    marks
        .filter_map(|mark| Some((mark, piece(mark)?.trimmed())))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const OURS: &str = "AAA\nA.B\nBBB\n";

    fn puzzle() -> Puzzle {
        Puzzle(["###\n#..", "..#\n###"].map(Piece::from_picture).into())
    }

    #[test]
    fn each_kind_of_wrong_square_has_its_cause() {
        for (theirs, cause) in [
            ("AAA\nA.B\nBBB", LAYOUT),
            ("A A A\r\nA . B\r\nB B B\r\n\r\n", LAYOUT),
            ("aaa\na.b\nbbb\n", SYMBOLS),
            ("AAA\nA B\nBBB\n", SYMBOLS),
            ("size 3\nAAA\nA.B\nBBB\n", STRAY),
            ("size 3\nAAB\nA.B\nABB\n", MISSHAPEN),
            ("hello\n", NO_OUTPUT),
            ("AAA.\nA.B.\nBBB.\n", NOT_SQUARE),
            ("BBB\nB.A\nAAA\n", LETTERS),
            ("BBB\nB.C\nCCC\n", LETTERS),
            ("AAB\nA.B\nABB\n", MISSHAPEN),
            ("AAA\nA..\n...\n", MISSHAPEN),
            ("AAAB\nABBB\n....\n....\n", TOO_LARGE),
        ] {
            assert_eq!(difference(&puzzle(), theirs, OURS), cause, "{theirs}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// These two pieces fill a 3 by 3 square in just one way.
        #[test]
        fn no_other_text_is_taken_for_a_packing(theirs in "([AB.é ]{2,3}\n){2,3}") {
            prop_assert!(theirs == OURS || difference(&puzzle(), &theirs, OURS) != ORDER);
        }
    }
}
