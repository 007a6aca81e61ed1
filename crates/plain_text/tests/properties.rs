//! However a file is saved it reads the same, and no bytes get past `inert`.

use std::io::{self, Read};

use plain_text::{EncodingError, as_utf8, decode, inert, lines};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn encoded(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_way_of_saving_gives_the_same_lines(
        rows in vec("[.#é😀]{1,6}", 0..6),
        line_end in select(vec!["\n", "\r\n", "\r", "\r\r\n", " \t\n"]),
        file_end in select(vec!["", "\n", "\r\n\r\n"]),
        encoding in 0..4_u8,
    ) {
        let file = encoded(&(rows.join(line_end) + file_end), encoding);
        let text = decode(&file).unwrap();
        let read: Vec<_> = lines(&text).map(|line| (line.number, line.text.to_owned())).collect();
        prop_assert_eq!(read, (1..).zip(rows).collect::<Vec<_>>());
    }

    #[test]
    fn a_stream_reads_the_same_wherever_it_pauses(
        text in "[a\né😀]{0,12}",
        encoding in 0..4_u8,
        pause in 0..50_usize,
    ) {
        let file = encoded(&text, encoding);
        let (start, rest) = file.split_at(pause.min(file.len()));
        prop_assert_eq!(io::read_to_string(as_utf8(start.chain(rest)))?, text);
    }

    #[test]
    fn inert_text_has_no_control_character(bytes in vec(any::<u8>(), 0..64)) {
        prop_assert!(!inert(bytes).contains(char::is_control));
    }
}

#[test]
fn an_unreadable_byte_names_its_line() {
    assert_eq!(decode(b"a\nb\xE9\n"), Err(EncodingError { line: 2 }));
}

#[test]
fn columns_line_up_whatever_the_script() {
    let rows = [["名前", "1"], ["Zoe\u{308}", "22"]].map(|row| row.map(String::from).into());
    assert_eq!(plain_text::columns(&rows), "名前   1\nZoe\u{308}   22\n");
}
