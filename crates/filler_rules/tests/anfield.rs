//! 01-edu's maps, pieces and transcripts.

use filler_rules::wire::transcript::{Cause, Event, Outcome, Transcript};
use filler_rules::wire::{BoardText, anfield, greeting};
use filler_rules::{Dealer, Driver, Map, Pieces, Protocol, Seat, seeded_words};
use grid_core::{Bitboard, Point, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PROTOCOL: Protocol = Protocol::Anfield;

/// A way to end a game early: the reply that the engine prints, if any, and what it shows.
const FAILURES: [(Option<&str>, Cause); 7] = [
    (None, Cause::Timeout),
    (Some(""), Cause::HungUp),
    (Some("\n"), Cause::Malformed),
    (Some("1 2 \n"), Cause::Malformed),
    (Some("1 2\r\n"), Cause::Malformed),
    (Some("seed: 5\n"), Cause::Malformed),
    (Some("1 2"), Cause::Unfinished),
];

fn map(rows: usize, cols: usize) -> Map {
    let mut cells = vec![vec![b'.'; cols]; rows];
    (cells[0][0], cells[rows - 1][cols - 1]) = (b'a', b'$');
    Map::read(PROTOCOL, &cells.join(&b'\n')).unwrap()
}

/// A transcript, what was sent on each of its turns, and the game's end.
fn write(
    map: &Map,
    seed: i64,
    fails_on: usize,
    failure: Option<&str>,
) -> (String, Vec<Vec<u8>>, Driver) {
    let (mut game, mut text) = (Driver::new(PROTOCOL, map.board()), BoardText::new(map));
    let mut pieces = Pieces::new(map, seed.into());
    let (mut out, mut sent) = (
        Seat::ALL.map(|seat| greeting(seat, b"bot")).concat(),
        Vec::new(),
    );
    while let Some(seat) = game.mover() {
        let piece = pieces.deal();
        let turn = text.turn(&piece).to_vec();
        sent.push([greeting(seat, b"bot"), turn.clone()].concat());
        let corner = game
            .board()
            .legal_moves(seat, &piece)
            .pop()
            .unwrap_or(Point::new(-99, 0));
        let line = PROTOCOL.dialect().reply(corner);
        if let Some(reply) = if sent.len() == fails_on {
            failure
        } else {
            Some(&line[..])
        } {
            out.extend(turn);
            out.extend(anfield::answer(seat, reply.as_bytes(), map.size(), &piece));
        }
        if sent.len() == fails_on {
            game.fail();
        } else if game.play(&piece, corner).is_ok() {
            text.place(seat, &piece, corner);
        } else {
            text.refuse(seat);
        }
    }
    out.extend(anfield::seed_line(seed.into()).bytes());
    (String::from_utf8(out).unwrap(), sent, game)
}

#[test]
fn a_transcript_that_stops_gives_its_last_move_and_no_end() {
    let (text, ..) = write(&map(9, 9), 1, 3, None);
    let cut = &text.as_bytes()[..text.find("seed").unwrap()];
    let mut transcript = Transcript::new(cut).unwrap();
    let events: Vec<_> = std::iter::from_fn(|| transcript.next_event().unwrap()).collect();
    assert_eq!(events.len(), 2);
    assert!(matches!(
        events[1],
        Event::Turn(Seat::Two, _, Outcome::Placed(..))
    ));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_game_reads_back_however_it_ends_and_is_saved(
        rows in 2..14_usize, cols in 2..14_usize, seed: i64, fails_on in 2..30_usize,
        (reply, cause) in prop::sample::select(&FAILURES[..]),
        line_end in prop::sample::select(&["\n", "\r\n", " \t\n"][..]),
    ) {
        let (text, sent, game) = write(&map(rows, cols), seed, fails_on, reply);
        let text = text.replace('\n', line_end);
        let mut transcript = Transcript::new(text.as_bytes()).unwrap();
        let (mut read, mut last) = (Vec::new(), None);
        while let Some(event) = transcript.next_event().unwrap() {
            if let Event::Turn(seat, piece, _) = &event {
                read.push(transcript.sent(*seat, piece));
            }
            last = Some(event);
        }
        prop_assert_eq!((read, last, transcript.seed()), (sent, Some(Event::End), Some(seed.into())));
        prop_assert_eq!(transcript.game().winner(), game.winner());
        prop_assert_eq!(transcript.game().scores(), Seat::ALL.map(|seat| game.board().cells(seat).count() as u64));
        for seat in Seat::ALL.into_iter().filter(|&seat| game.forfeit() == Some(seat)) {
            let exit = transcript.exit(seat).unwrap();
            prop_assert_eq!((exit.turn, exit.cause), (fails_on, cause));
            prop_assert_eq!(exit.reply.as_deref(), reply.map(|reply| reply.trim_end_matches('\n').as_bytes()));
        }
    }

    #[test]
    fn spoilt_transcripts_give_events_or_an_error(edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>()), 1..4)) {
        let (text, ..) = write(&map(5, 5), 3, 0, None);
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        for (to, from) in edits {
            let (to, from) = (to.index(lines.len()), from.index(lines.len()));
            lines[to] = lines[from];
        }
        let text = lines.concat();
        if let Ok(mut transcript) = Transcript::new(text.as_bytes()) {
            let events = std::iter::from_fn(|| transcript.next_event().transpose());
            prop_assert!(events.take(100).count() <= text.matches("Piece").count() + 3);
        }
    }

    #[test]
    fn a_piece_has_2_to_12_cells_in_a_fifth_of_the_board(rows in 1..120_usize, cols in 1..120_usize, seed: u64) {
        let piece = Dealer::new(PROTOCOL, Size::new(rows, cols)).unwrap().deal(seeded_words(seed.into()));
        prop_assert!((2..=12).contains(&piece.cells().len()));
        prop_assert!(Size::new((rows / 5).max(2), (cols / 5).max(1)).holds(piece.size()));
    }

    #[test]
    fn a_map_is_equal_rows_of_five_characters(text in "([.@a$s#]{2,3} ?\r?\n{1,2}){0,4}") {
        let rows: Vec<_> = text.split_whitespace().collect();
        let is_map = !rows.is_empty() && rows.iter().all(|row| row.len() == rows[0].len() && !row.contains('#'));
        let map = Map::read(PROTOCOL, text.as_bytes()).ok();
        prop_assert_eq!(map.as_ref().map(|map| map.rows().collect()), is_map.then_some(rows));
    }

    #[test]
    fn a_reply_is_two_plain_numbers_and_one_blank(line in "[-+ ]?[0-9]{0,2}[ \t]{1,2}-?[0-9]{0,2}[ \r]?\n?") {
        let number = |word: &str| word.parse::<i32>().ok().filter(|_| !word.starts_with('+'));
        let words = line.strip_suffix('\n').and_then(|text| text.split_once(' '));
        let expected = words.and_then(|(col, row)| Some(Point::new(number(row)?, number(col)?)));
        prop_assert_eq!(PROTOCOL.read_reply(line.as_bytes()).map(|reply| reply.corner()), expected);
    }
}
