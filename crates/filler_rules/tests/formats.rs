//! Map files, turns and replies.

use std::io::{self, BufReader};

use filler_rules::wire::{BoardText, Dialect, Reader, Reply, Turn, greeting, leading_integer};
use filler_rules::{Dealer, Edges, Map, MapError, Protocol, Seat, seeded_words};
use grid_core::{Bitboard, Grid, Piece, Point, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TURN: &str =
    "$$$ exec p1 : [bot]\nPlateau 2 4:\n    0123\n000 O.#.\n001 ...X\nPiece 1 2:\n**\n";

fn first_turn(text: &str) -> Result<Option<Turn>, String> {
    Reader::new(text.as_bytes())
        .next_turn()
        .map_err(|error| error.to_string())
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let clean = Map::read(Protocol::PLATEAU, b"O...\n...X\n").unwrap();
    for saved in [
        "O...\r\n...X\r\n",
        "\u{feff}O...\n...X",
        "O... \t\n...X\n\n \n",
        "\no...\r...x\r",
    ] {
        assert_eq!(
            Map::read(Protocol::PLATEAU, saved.as_bytes()).as_ref(),
            Ok(&clean),
            "{saved:?}"
        );
    }
}

#[test]
fn any_character_is_an_obstacle() {
    for map in ["O.\u{2588}a\n@$.X\n", "O.  \n  .X\n"] {
        let board = Map::read(Protocol::PLATEAU, map.as_bytes())
            .unwrap()
            .board();
        assert_eq!(board.free(), &Grid::from_picture(".X.. ..X."), "{map:?}");
        assert_eq!(board.cells(Seat::Two), &Grid::from_picture(".... ...X"));
    }
}

#[test]
fn a_bad_map_names_its_line() {
    let error = |map: &[u8]| Map::read(Protocol::PLATEAU, map).unwrap_err();
    let ragged = |line, found| MapError::Ragged {
        line,
        found,
        expected: 4,
    };
    assert_eq!(error(b"\nO...\n..X\n"), ragged(3, 3));
    assert_eq!(error(b"O...\n\n...X\n"), ragged(2, 0));
    assert_eq!(
        error(b"O...\n..\xffX\n").to_string(),
        "line 2: the text is not UTF-8"
    );
    assert_eq!(error(&[b'.'; 1001]), MapError::TooLarge(1));
    assert_eq!(error(&b".\n".repeat(1001)), MapError::TooLarge(1001));
    assert_eq!(
        error(b"O..\n...\n..X\n"),
        MapError::TooSmall(Size::new(3, 3))
    );
    assert_eq!(error(b""), MapError::TooSmall(Size::new(0, 0)));
}

#[test]
fn a_turn_reads_the_same_in_each_layout() {
    let clean = first_turn(TURN).unwrap().unwrap();
    for text in [
        TURN.replace('\n', "\r\n"),
        TURN.replace("    0", "0"),
        TURN.replace('O', "o").replace('X', "x"),
        TURN.trim_end().to_owned(),
    ] {
        assert_eq!(first_turn(&text), Ok(Some(clean.clone())), "{text:?}");
    }
}

#[test]
fn anfield_puts_columns_first() {
    let text =
        "$$$ exec p2 : [bot]\nAnfield 4 2:\n    0123\n000 @a..\n001 ..s$\nPiece 1 2:\nO\n#\n";
    let turn = first_turn(text).unwrap().unwrap();
    assert_eq!(
        turn.board,
        Map::read(Protocol::PLATEAU, b"OO..\n..XX").unwrap().board()
    );
    assert_eq!(
        (turn.seat, turn.piece),
        (Seat::Two, Piece::from_picture("* *"))
    );
    assert_eq!(turn.dialect.reply(Point::new(0, 3)), "3 0\n");
}

#[test]
fn a_bad_turn_names_its_line() {
    for (good, bad, error) in [
        ("p1", "p3", "line 1: expected `$$$ exec"),
        ("Plateau", "Table", "line 2: expected `Plateau"),
        ("2 4:", "2 1001:", "line 2: a size must be"),
        ("2 4:", "99999999999999999999 4:", "line 2: a size must be"),
        ("    0123\n", "", "line 3: expected the ruler"),
        ("000 ", "", "line 4: expected a numbered row"),
        ("...X", "..X", "line 5: the row has 3 cells"),
        ("2 4:", "1 4:", "line 5: expected `Piece"),
        ("**", "*?", "line 7: expected a row of a piece"),
        ("**", "..", "line 7: expected a piece with"),
    ] {
        let found = first_turn(&TURN.replace(good, bad)).unwrap_err();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn input_that_stops_within_a_turn_just_ends() {
    for end in TURN.find("Plateau").unwrap()..TURN.len() - 1 {
        assert_eq!(first_turn(&TURN[..end]), Ok(None), "{:?}", &TURN[..end]);
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Reader::new(BufReader::new(io::repeat(b'.')))
        .next_turn()
        .unwrap_err();
    assert!(error.to_string().starts_with("line 1: longer than"));
}

#[test]
fn replies_are_read_as_ruby_reads_them() {
    let corner = |line: &[u8]| Reply::parse(line).map(Reply::corner);
    for line in [&b"8 2"[..], b"\x008 2\n", b"8\x0b+2 \0 \0", b"0_8x 2__1"] {
        assert_eq!(corner(line), Some(Point::new(8, 2)), "{line:?}");
    }
    for line in [&b""[..], b"8\x002", b"8 \0 2", b"8,2"] {
        assert_eq!(corner(line), None, "{line:?}");
    }
    let huge = "9".repeat(100);
    assert_eq!(
        corner(format!("{huge} -{huge}").as_bytes()),
        Some(Point::new(i32::MAX, i32::MIN))
    );
    assert_eq!(
        [&b"_8"[..], b"--1", b"-0_1"].map(leading_integer),
        [0, 0, -1]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn written_turns_read_back_in_chunks_of_any_size(
        rows in (4..140_usize).prop_flat_map(|cols| {
            let row = prop::string::string_regex(&format!("[.........OX#\u{e9}]{{{cols}}}")).unwrap();
            prop::collection::vec(row, 1..8)
        }),
        seed: u128,
        chunk in 1..200_usize,
    ) {
        let map = Map::read(Protocol::PLATEAU, rows.join("\n").as_bytes()).unwrap();
        let (mut board, mut text) = (map.board(), BoardText::new(&map));
        let (mut dealer, mut words) = (Dealer::new(Protocol::PLATEAU, map.size()).unwrap(), seeded_words(seed));
        let (mut sent, mut turns) = (greeting(Seat::Two, b"bot"), Vec::new());
        for _ in 0..6 {
            let (seat, piece) = (Seat::Two, dealer.deal(&mut words));
            sent.extend(text.turn(&piece));
            turns.push(Turn { seat, board: board.clone(), piece: piece.clone(), dialect: Dialect::Plateau });
            let mut corners = map.size().points().map(|point| point - Point::new(1, 2));
            if let Some(corner) = corners.find(|&corner| board.place(seat, &piece, corner, Edges::Wrap).is_ok()) {
                text.place(seat, &piece, corner);
            }
        }
        let mut reader = Reader::new(BufReader::with_capacity(chunk, &sent[..]));
        let read: Vec<_> = std::iter::from_fn(|| reader.next_turn().unwrap()).collect();
        prop_assert_eq!(read, turns);
    }

    #[test]
    fn a_damaged_turn_is_whole_or_refused_on_one_of_its_lines(damage: [(prop::sample::Index, u8); 2]) {
        let mut text = TURN.as_bytes().to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut text) = byte;
        }
        match Reader::new(&text[..]).next_turn() {
            Ok(Some(turn)) => prop_assert!(!turn.board.free().intersects(turn.board.cells(turn.seat))),
            Ok(None) => prop_assert_ne!(text, TURN.as_bytes()),
            Err(error) => prop_assert!(error.line <= text.split(|&byte| byte == b'\n').count()),
        }
    }

    #[test]
    fn any_map_that_is_accepted_can_be_written_again(text in "([.Ox \u{e9}\t]{3,5}(\n|\r\n|\r|\n\n)){0,3}") {
        if let Ok(map) = Map::read(Protocol::PLATEAU, text.as_bytes()) {
            let sent = [&greeting(Seat::One, b"bot"), BoardText::new(&map).turn(&Piece::from_picture("**"))].concat();
            prop_assert_eq!(Reader::new(&sent[..]).next_turn().unwrap().unwrap().board, map.board());
        }
    }

    #[test]
    fn a_written_reply_reads_back(row: i32, col: i32, padding in "[ \t\r\0]{0,3}") {
        let corner = Point::new(row, col);
        let line = format!("{padding}{}{padding}", Dialect::Plateau.reply(corner));
        prop_assert_eq!(Reply::parse(line.as_bytes()).map(Reply::corner), Some(corner));
    }
}
