use grid_core::{Bitboard, Point};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Version 1 as released. Later versions must still read it.
const RECORD: &str = r#"{"type":"game","version":1,"map":"tiny","arena":["9","1x6","pp#.#p"],"seed":7,"rounds":1,"tick_ms":250}
{"type":"round","round":1,"players":[{"name":"A\u001b[2J","seat":0,"wins":0,"score":0,"at":[1,0]},{"name":"B","seat":2,"wins":0,"score":0,"at":[5,0]}]}
{"type":"tick","tick":5,"players":[{"id":0,"at":[0,0],"command":"LEFT"},{"id":1,"at":[5,0],"command":"WAIT","json":true}],"bombs":[{"at":[1,0],"fuse":1,"owner":0}],"flames":[[0,0],[1,0],[2,0]],"deaths":[{"id":0,"by":0}],"says":[{"id":1,"text":"oh\nno"}],"scores":[10,0]}
{"type":"tick","tick":6,"last":true,"players":[{"id":1,"at":[5,0],"command":"WAIT","json":true}],"scores":[10,0]}
{"type":"round_end","winner":1}
{"type":"game_end","standings":[{"rank":0,"name":"B","seat":2,"wins":1,"score":0},{"rank":1,"name":"A","seat":0,"wins":0,"score":10}]}
"#;

fn read(record: &[u8]) -> Result<Vec<Entry>, RecordError> {
    Reader::new(record).collect()
}

fn scene_after(entries: &[Entry]) -> Scene {
    let Entry::Game(game) = &entries[0] else {
        panic!("the reader lets only a game come first");
    };
    let mut scene = Scene::new(game.clone());
    entries.iter().for_each(|entry| scene.apply(entry));
    scene
}

#[test]
fn entries_are_written_as_they_were_read() {
    let entries = read(RECORD.as_bytes()).unwrap();
    let written: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
    assert_eq!(written, RECORD);
    let saved_on_windows = format!("\u{feff}{}", RECORD.replace('\n', "\r\n\r\n"));
    assert_eq!(read(saved_on_windows.as_bytes()).unwrap(), entries);
}

#[test]
fn a_scene_follows_the_game() {
    let entries = read(RECORD.as_bytes()).unwrap();
    let blast = scene_after(&entries[..3]);
    assert_eq!(blast.players[0].name, "A?[2J");
    assert_eq!(blast.players[0].fate.unwrap().cause, Cause::BombOf(0));
    assert_eq!(blast.players[1].said, Some((5, "oh?no".to_owned())));
    assert_eq!(
        String::from_utf8(blast.state_sent_to(0).unwrap()).unwrap(),
        "PLAYERS\n1 5,0\nENDPLAYERS\nBOMBS\n1,0 1\nENDBOMBS\nX 0\nY 0\nHEIGHT 1\nWIDTH 6\nMAP\n..#.#.\nENDMAP\n"
    );

    let end = scene_after(&entries);
    assert!(end.field.stones().points().eq([Point::new(0, 4)]));
    assert_eq!(end.state_sent_to(1), None);
    assert_eq!((end.winner, end.players[1].wins), (Some(1), 1));
}

#[test]
fn a_scene_gives_the_round_before_its_fuses_burnt() {
    let mut round = scene_after(&read(RECORD.as_bytes()).unwrap()[..3]).to_round();
    assert_eq!((round.tick(), round.living().count()), (5, 2));
    assert_eq!(round.burn_fuses().broken, [Point::new(0, 2)]);
    assert_eq!(round.winner(), Some(1));
}

#[test]
fn incidents_ride_on_any_line_and_leave_its_entry_as_it_is() {
    let entries = read(RECORD.as_bytes()).unwrap();
    let incidents = [Incident::new(2, 1, IncidentKind::Late, "was\x1b late")];
    let stderr = vec![Stderr {
        seat: 0,
        turn: 1,
        lines: vec!["hm?".into()],
    }];
    let margin = Margin {
        incidents: incidents.to_vec(),
        stderr,
        stopped: true,
    };
    let lines = entries.iter().map(|entry| entry.line_with(&margin));
    let record = Vec::from_iter(lines).join("\n").replace('?', "\\u001b");
    let mut reader = Reader::new(record.as_bytes());
    for entry in &entries {
        assert_eq!(&reader.next().unwrap().unwrap(), entry);
        assert_eq!(reader.margin(), &margin);
        assert_eq!(entry.line_with(&Margin::default()), entry.to_string());
    }
    assert!(read(record.replace(r#""late""#, r#""new""#).as_bytes()).is_ok());
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (from, to, message) in [
        (
            r#""version":1,"map""#,
            r#""version":2,"plan""#,
            "line 1: the record has version 2",
        ),
        ("1x6", "1x5", "the arena's line 3"),
        (
            r#""at":[1,0]}"#,
            r#""at":[6,0]}"#,
            "line 2: a spawn is off the map",
        ),
        ("[2,0]]", "[2,-1]]", "line 3: a cell is off the map"),
        (
            r#""by":0"#,
            r#""by":2"#,
            "line 3: an id belongs to no player",
        ),
        (
            r#""fuse":1"#,
            r#""fuse":6"#,
            "line 3: a fuse is out of range",
        ),
        (
            r#""winner":1"#,
            r#""winner":2"#,
            "line 5: an id belongs to no player",
        ),
        ("10}]}\n", "1", "line 6: the record stops"),
    ] {
        let error = read(RECORD.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let mut reader = Reader::new(std::io::BufReader::new(std::io::repeat(b' ')));
    let fault = reader.next().unwrap().unwrap_err().fault;
    assert!(matches!(fault, RecordFault::TooLong));
    assert!(reader.next().is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_read_from_a_damaged_record_can_be_shown(
        order in prop::collection::vec(0..6usize, 0..4),
        digits in prop::collection::vec((any::<prop::sample::Index>(), b'0'..=b'9'), 0..4),
    ) {
        let lines: Vec<&str> = RECORD.split_inclusive('\n').collect();
        let picked = [0, 1, 2].iter().chain(&order).map(|&line| lines[line]);
        let mut record = picked.collect::<String>().into_bytes();
        let places: Vec<usize> = (0..record.len()).filter(|&at| record[at].is_ascii_digit()).collect();
        for (place, digit) in digits {
            record[*place.get(&places)] = digit;
        }
        let entries: Vec<Entry> = Reader::new(&record[..]).map_while(Result::ok).collect();
        if !entries.is_empty() {
            let scene = scene_after(&entries);
            let size = scene.game.arena.size();
            prop_assert!(scene.players.iter().all(|actor| size.contains(actor.position)));
        }
    }
}
