//! Transcripts, read back.

use filler_rules::wire::transcript::{Event, Outcome, Transcript};
use filler_rules::wire::{Crash, Fault, Layout, Problem, ReadError, Remark, Reply};
use filler_rules::{IllegalMove, Seat};
use grid_core::{Piece, Point};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const OPENING: &str = "\
launched ./a
$$$ exec p1 : [./a]
launched ./b
$$$ exec p2 : [./b]
Plateau 1 6:
    012345
000 O..X..
Piece 1 2:
**
<got (O): [0, -1]
Plateau 1 6:
    012345
000 o..X.O
";
const ENDING: &str = "\
Piece 1 2:
**
a player's stderr
<got (X): [0, 0]
./b: Segfault at 0
Piece 1 2:
**
Player with O: timedout
== O fin: 1
== X fin: 0
./b Segfault
";

fn events(text: &[u8]) -> Result<Vec<Event>, ReadError> {
    let mut transcript = Transcript::new(text)?;
    std::iter::from_fn(|| transcript.next_event().transpose()).collect()
}

fn after_opening(rest: &str) -> Result<Vec<Event>, ReadError> {
    Ok(events(format!("{OPENING}{rest}").as_bytes())?.split_off(1))
}

fn turn(seat: Seat, outcome: Outcome) -> Event {
    Event::Turn(seat, Piece::from_picture("**"), outcome)
}

#[test]
fn a_game_reads_as_its_events() {
    let wrapped = vec![Point::new(0, 5), Point::new(0, 0)];
    let origin = Point::new(0, 0);
    let expected = [
        turn(Seat::One, Outcome::Placed(Point::new(0, -1), wrapped)),
        turn(
            Seat::Two,
            Outcome::Refused(origin, IllegalMove::OnOpponent(origin)),
        ),
        Event::Crashed(Seat::Two, Crash::Segfault),
        turn(Seat::One, Outcome::Fault(Fault::Timeout)),
        Event::End,
    ];
    let text = format!("{OPENING}{ENDING}");
    assert_eq!(events(text.as_bytes()).unwrap(), expected);
    assert_eq!(
        events(text.replace('\n', " \t\r\n").as_bytes()).unwrap(),
        expected
    );
}

#[test]
fn a_player_that_is_skipped_has_hung_up() {
    let rest = "Piece 1 2:\n**\nPlayer with O: error on input\n";
    let last = turn(Seat::One, Outcome::Fault(Fault::BadInput));
    assert_eq!(
        after_opening(rest).unwrap(),
        [Event::HungUp(Seat::Two), last.clone()]
    );
    let crashed = Event::Crashed(Seat::Two, Crash::BusError);
    let with_remark = after_opening(&format!("./b: Bus error at 0\n{rest}"));
    assert_eq!(
        with_remark.unwrap(),
        [Event::HungUp(Seat::Two), crashed, last]
    );
}

#[test]
fn a_turn_with_no_reply_yet_is_still_a_turn() {
    assert_eq!(
        after_opening("Piece 1 2:\n**\n").unwrap(),
        [turn(Seat::Two, Outcome::Unknown)]
    );
}

#[test]
fn a_game_cut_at_any_byte_is_never_damaged_and_has_no_false_move() {
    let plateau = format!("{OPENING}{ENDING}");
    let anfield = "$$$ exec p1 : [a]\n$$$ exec p2 : [b]\nAnfield 12 1:\n    012345678901\n000 $..........@\n\
                   Piece 2 1:\nOO\n-> Answer (@): 10 0\n";
    let is_move = |event: &Event| {
        matches!(
            event,
            Event::Turn(_, _, Outcome::Placed(..) | Outcome::Refused(..))
        )
    };
    for text in [&plateau, anfield] {
        let whole = events(text.as_bytes()).unwrap();
        assert!(whole.iter().any(is_move));
        for length in text.find("Piece").unwrap()..text.len() {
            match events(&text.as_bytes()[..length]) {
                Ok(events) => assert!(
                    events.iter().all(|it| !is_move(it) || whole.contains(it)),
                    "{length}"
                ),
                Err(error) => assert!(
                    matches!(error.problem, Problem::CutShort),
                    "{length}: {error}"
                ),
            }
        }
    }
}

#[test]
fn a_board_that_the_move_does_not_give_is_refused() {
    let error = events(OPENING.replace("o..X.O", "oo.X..").as_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 13: expected a board that follows from the move before it"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn remarks_read_back(name in r"\./[ -~]{0,12}", row in "[!-~]{1,5}", col in "[!-~]{1,5}", score: u64, subject: bool) {
        let (layout, seed) = if subject { (Layout::Subject, 7) } else { (Layout::Original, 0) };
        for remark in [
            Remark::Got(Seat::Two, Reply { words: [row.as_bytes(), col.as_bytes()] }),
            Remark::Out(Seat::One, Fault::BadInput),
            Remark::Crashed(name.as_bytes(), Crash::BusError, score),
            Remark::HadCrashed(name.as_bytes(), Crash::Segfault),
            Remark::Score { seat: Seat::One, score, seed },
        ] {
            let line = remark.line(layout);
            prop_assert_eq!(Remark::parse(line.trim_ascii_end()).map(|(read, _)| read), Some(remark));
        }
    }

    #[test]
    fn lines_in_any_order_give_events_or_name_a_line(picks in prop::collection::vec(0..24_usize, 0..40)) {
        let whole = format!("{OPENING}{ENDING}");
        let lines: Vec<_> = whole.split_inclusive('\n').collect();
        let text: String = lines[..7].iter().chain(picks.iter().map(|&pick| &lines[pick])).copied().collect();
        match events(text.as_bytes()) {
            Ok(events) => {
                let turns = events.iter().filter(|event| matches!(event, Event::Turn(..)));
                prop_assert_eq!(turns.count(), text.matches("Piece").count());
            }
            Err(error) => prop_assert!((8..=picks.len() + 8).contains(&error.line)),
        }
    }
}
