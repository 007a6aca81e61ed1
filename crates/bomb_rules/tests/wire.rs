//! The wire format in both directions.

use bomb_rules::wire::{
    Format, MAX_MESSAGE_BYTES, Message, MessageReader, Request, State, StateWriter, WireError,
};
use bomb_rules::{Command, Map, Round};
use grid_core::Direction;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const TEXT: &str = "PLAYERS\n0 0,0\n2 2,1\nENDPLAYERS\nBOMBS\n0,0 4\n2,1 5\nENDBOMBS\n\
                    X 2\nY 0\nHEIGHT 2\nWIDTH 3\nMAP\n.#.\n+..\nENDMAP\n";
const JSON: &str = concat!(
    r#"{ "type": "status update",  "players": [ { "id": 0, "x": 0, "y": 0 }, { "id": 2, "x": 2, "y": 1 }  ],"#,
    r#"   "bombs": [  { "x": 0, "y":0, "state":3 }, { "x": 2, "y":1, "state":4 } ],"#,
    r#"   "x": 2,   "y": 0,   "height": 2,   "width": 3,  "map": [  ".#.",  "+.."  ] }"#,
    "\n"
);

fn written(round: &Round, player: usize, format: Format) -> String {
    let mut bytes = Vec::new();
    StateWriter::of(round).write(player, format, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

fn read(bytes: &[u8], chunk: usize) -> Result<Vec<Message>, WireError> {
    let (mut reader, mut messages) = (MessageReader::default(), Vec::new());
    for part in bytes.chunks(chunk) {
        reader.push(part);
        while let Some(message) = reader.next_message()? {
            messages.push(message);
        }
    }
    Ok(messages)
}

#[test]
fn states_have_the_original_spacing() {
    let map = Map::parse(b"99\n2x3\np#p\n+_p").unwrap();
    let (mut round, mut rng) = (
        Round::with_players_at(&map, map.spawns()),
        ChaCha8Rng::seed_from_u64(0),
    );
    round.play_tick(&[Command::Bomb], &mut rng);
    round.run_commands(&[Command::Wait, Command::Wait, Command::Bomb], &mut rng);
    assert_eq!(written(&round, 1, Format::Text), TEXT);
    assert_eq!(written(&round, 1, Format::Json), JSON);

    let alone = Round::with_players_at(&map, map.spawns().take(1));
    assert!(
        written(&alone, 0, Format::Json).contains(r#""players": [  ],   "bombs": [  ],   "x""#)
    );
}

#[test]
fn an_impossible_state_is_refused() {
    let damages = [
        ("X 2", "X 3", "a player is not on free floor"),
        ("2 2,1", "2 0,0", "a player is not on free floor"),
        ("0,0 4", "0,0 6", "a fuse is out of range"),
        ("0,0 4", "-1,0 4", "a bomb is not on free floor"),
        ("HEIGHT 2", "HEIGHT 999999999", "the size is out of range"),
        ("+..", "+.", "the rows disagree with the size"),
        ("+..", "?..", "a cell is none of + # ."),
    ];
    for (good, bad, cause) in damages {
        assert_eq!(
            read(TEXT.replace(good, bad).as_bytes(), 7),
            Err(WireError::Impossible(cause))
        );
    }
}

#[test]
fn an_endless_message_is_refused() {
    for start in ["{", "PLAYERS\n"] {
        let endless = start.to_owned() + &"1".repeat(MAX_MESSAGE_BYTES);
        assert_eq!(read(endless.as_bytes(), 4096), Err(WireError::TooLong));
    }
}

#[test]
fn client_lines_mean_what_they_did_on_the_original() {
    let (right, wait) = (
        Command::Move(Direction::Right),
        Request::Command(Command::Wait),
    );
    let cases = [
        ("  RIGHT\t \r", Request::Command(right)),
        ("RIGHT 1", wait.clone()),
        ("\r", wait.clone()),
        ("SAY ", wait.clone()),
        ("NAME", wait),
        ("", Request::Nothing),
        ("JSONP", Request::Json),
        ("SAY hi there\r", Request::Say("hi there".into())),
        ("NAME Bo\r", Request::Name("Bo".into())),
        ("NAME ééééééééééé", Request::Name("éééééééééé".into())),
    ];
    for (line, request) in cases {
        assert_eq!(Request::parse(line.as_bytes()), request, "{line:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_round_reads_back_however_it_is_split(seed: u64, chunk in 1..600_usize) {
        let map = Map::parse(b"2\n4x6\np..#.p\n.+....\n....+.\np.#..p").unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut round = Round::new(&map, 4, &mut rng);
        let (mut bytes, mut sent) = (Vec::new(), Vec::new());
        while !round.is_over() {
            let format = *[Format::Text, Format::Json].choose(&mut rng).unwrap();
            let writer = StateWriter::of(&round);
            for (id, _) in round.living() {
                writer.write(id, format, &mut bytes);
                sent.push(Message::State(Box::new(State::of(&round, id))));
            }
            bytes.extend([format.dead(), format.round_end()].concat());
            sent.extend([Message::Dead, Message::RoundEnd]);
            let commands = [(); 4].map(|()| *Command::ALL.choose(&mut rng).unwrap());
            round.play_tick(&commands, &mut rng);
        }
        prop_assert_eq!(read(&bytes, chunk), Ok(sent));
    }

    #[test]
    fn a_damaged_message_reads_the_same_whole_or_dripped(
        message in prop::sample::select(&[TEXT, JSON][..]),
        at: prop::sample::Index,
        junk in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        let mut bytes = message.as_bytes().to_vec();
        let at = at.index(bytes.len());
        bytes.splice(at..=at, junk);
        prop_assert_eq!(read(&bytes, 1), read(&bytes, bytes.len()));
    }

    #[test]
    fn a_request_reads_back(line in "(NAME |SAY |JSON| )?(UP|BOMB|[ -~é\r]{0,14})") {
        let request = Request::parse(line.as_bytes());
        let written = request.to_string();
        prop_assert_eq!(Request::parse(written.as_bytes()), request);
    }
}
