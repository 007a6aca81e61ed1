use proptest::prelude::*;

use super::*;
use crate::testing::{SHAPES, drawing, drawings, seeded};

const BAR: &str = "####\n....\n....\n....\n";

fn clean_file() -> impl Strategy<Value = String> {
    let valid: Vec<String> = drawings()
        .filter(|text| strict(text.as_bytes()).is_ok())
        .collect();
    prop::collection::vec(prop::sample::select(valid), 1..=MAX_PIECES)
        .prop_map(|boxes| boxes.join("\n"))
}

/// The format once more, by counting: the 19 shapes are those with three or more joins.
fn is_valid(file: &[u8]) -> bool {
    let is_piece = |text: &[u8]| {
        let is_cell = |at: usize| text.get(at) == Some(&b'#');
        let joins = |at: usize| usize::from(is_cell(at + 1)) + usize::from(is_cell(at + 5));
        let cells = || (0..20).filter(|&at| is_cell(at));
        let is_in_place = |(at, byte): (usize, &u8)| match at {
            4 | 9 | 14 | 19 | 20 => *byte == b'\n',
            _ => b".#".contains(byte),
        };
        text.iter().enumerate().all(is_in_place)
            && cells().count() == 4
            && cells().map(joins).sum::<usize>() >= 3
    };
    file.len() % 21 == 20 && file.len() < 21 * MAX_PIECES && file.chunks(21).all(is_piece)
}

#[test]
fn of_all_boxes_113_are_pieces_in_19_shapes() {
    let valid = (0..=u16::MAX).filter(|&cells| strict(drawing(cells).as_bytes()).is_ok());
    assert_eq!(valid.count(), 113);
    assert_eq!(SHAPES.len(), 19);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let cases = [
        (String::new(), Cause::NoPiece.at(1)),
        (format!("\n{BAR}"), Cause::StrayEmptyLine.at(1)),
        (format!("{BAR}\n"), Cause::StrayEmptyLine.at(5)),
        (format!("{BAR}\n\n{BAR}"), Cause::StrayEmptyLine.at(6)),
        (format!("{BAR}{BAR}"), Cause::NoSeparator.at(5)),
        (BAR.trim_end().into(), Cause::NoLastNewline.at(4)),
        (BAR.replace('\n', "\r\n"), Cause::Character('\r').at(1)),
        ("####\n..é.\n".into(), Cause::Character('é').at(2)),
        ("####\n.....\n".into(), Cause::RowLength(5).at(2)),
        (format!("{BAR}\n####\n....\n"), Cause::CutShort(2).at(6)),
        (format!("####\n....\n\n{BAR}"), Cause::CutShort(2).at(1)),
        (drawing(0), Cause::CellCount(0).at(1)),
        (drawing(0b1_1111), Cause::CellCount(5).at(1)),
        (
            format!("{BAR}\n##..\n..##\n....\n....\n"),
            Cause::Disjoint.at(6),
        ),
        ([BAR; 27].join("\n"), Cause::TooManyPieces.at(131)),
    ];
    for (file, error) in cases {
        assert_eq!(strict(file.as_bytes()), Err(error), "{file:?}");
    }
}

#[test]
fn lenient_errors_count_the_lines_it_skips() {
    assert_eq!(
        lenient(b"\r\n\r\n#### \r\n..x.\r\n"),
        Err(Cause::Character('x').at(4))
    );
    assert_eq!(lenient(b"####\n\xFF"), Err(Cause::Encoding.at(2)));
    assert_eq!(lenient(b" \n\n"), Err(Cause::NoPiece.at(1)));
}

#[test]
fn lenient_reading_takes_an_empty_line_after_every_row() {
    let file = [BAR; 2].join("\n");
    assert_eq!(
        lenient(file.replace('\n', "\n\n").as_bytes()),
        strict(file.as_bytes())
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_edited_file_is_taken_exactly_if_it_is_still_valid(
        file in clean_file(),
        at: prop::sample::Index,
        removed in 0..3_usize,
        added in prop::collection::vec(prop::sample::select(&b"..##\n\n\r \0\xFF"[..]), 0..3),
    ) {
        let mut file = file.into_bytes();
        let start = at.index(file.len());
        file.splice(start..file.len().min(start + removed), added);
        prop_assert_eq!(strict(&file).is_ok(), is_valid(&file));
        let leniently = lenient(&file);
        if is_valid(&file) {
            prop_assert_eq!(leniently, strict(&file));
        }
    }

    #[test]
    fn a_saved_file_reads_leniently_as_the_clean_one(
        file in clean_file(),
        start in "\u{feff}?\n{0,2}",
        separator in "\n{1,4}",
        line_end in "[ \t]{0,2}(\n|\r\n|\r)",
        end in "\n{0,3}",
    ) {
        let saved = (start + &file.trim_end().replace("\n\n", &separator) + &end).replace('\n', &line_end);
        prop_assert_eq!(lenient(saved.as_bytes()), strict(file.as_bytes()));
    }
}
