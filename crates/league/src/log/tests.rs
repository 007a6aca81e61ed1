use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::report::{Selection, Style};
use crate::{Report, Standings};

/// Two games as version 1 stored them.
const STORED: &str = include_str!("version1.jsonl");

/// The lines, and where a torn one starts.
fn read(bytes: &[u8]) -> Result<(Vec<Line>, Option<u64>), LogError> {
    let mut reader = Reader::new(bytes);
    let lines = std::iter::from_fn(|| reader.next_line().transpose()).collect::<Result<_, _>>()?;
    Ok((lines, reader.torn_at))
}

#[test]
fn a_log_cut_anywhere_keeps_its_whole_lines() {
    let first_line = STORED.find('\n').unwrap() + 1;
    for length in first_line + 1..STORED.len() - 1 {
        let (entries, end) = read(&STORED.as_bytes()[..length]).unwrap();
        let start = first_line as u64;
        assert_eq!((entries.len(), end), (1, Some(start)));
    }
    let (entries, end) = read(STORED.trim_end().as_bytes()).unwrap();
    assert_eq!((entries.len(), end), (2, None));
}

#[test]
fn a_tail_of_nul_bytes_is_torn_wherever_it_starts() {
    let first_line = STORED.find('\n').unwrap() + 1;
    for (length, games, start) in [
        (0, 0, 0),
        (first_line - 1, 1, first_line - 1),
        (first_line, 1, first_line),
        (first_line + 40, 1, first_line),
    ] {
        let (lines, end) = read(&[&STORED.as_bytes()[..length], &[0; 4096]].concat()).unwrap();
        let start = start as u64;
        assert_eq!((lines.len(), end), (games, Some(start)));
    }
}

#[test]
fn a_log_saved_by_an_editor_reads_the_same() {
    let edited = format!("\u{feff}{}", STORED.replace('\n', " \r\n\r\n"));
    assert_eq!(
        read(edited.as_bytes()).unwrap(),
        read(STORED.as_bytes()).unwrap()
    );
}

#[test]
fn other_files_are_not_taken_for_torn_logs() {
    let one_line = STORED.replace('\n', "\r");
    for text in ["my notes", r#"{"version":1}"#, r#"{"name":"#, &one_line] {
        assert!(matches!(read(text.as_bytes()), Err(LogError::Line(1, _))));
    }
    assert!(matches!(
        read(br#"{"version":2}"#),
        Err(LogError::Line(1, LineError::TooNew(2, 1)))
    ));
}

#[test]
fn an_endless_line_is_refused() {
    let endless = Reader::new(io::repeat(b' ')).next_line();
    assert!(matches!(endless, Err(LogError::TooLong(1, _))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_log_is_reported_or_names_its_line(at in 0..STORED.len(), patch in r#"[0-9\[\]{}",:e\n-]{0,3}"#) {
        let mut bytes = STORED.as_bytes().to_vec();
        bytes.splice(at..=at, patch.bytes());
        match fold(&mut [Reader::new(&bytes[..])], Upgrade::default()) {
            Ok(league) => {
                let style = Style { losses: Selection::All, faults: Selection::All, ..Style::default() };
                let text = Report::new(&Standings::of(&league), &style, &|_| String::new()).to_string();
                prop_assert!(text.contains("wins") && !text.contains("NaN"));
            }
            Err((_, error)) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
