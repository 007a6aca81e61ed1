use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::league::Field;
use crate::log::Line;
use crate::testing::{played, settings};

const TWELVE: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

/// The games that a run would append to `log`.
fn run(settings: &Settings, games: u64, shard: &str, log: &[Entry]) -> Vec<Entry> {
    let lines = log.iter().map(|entry| Line::Game(Box::new(entry.clone())));
    let mut league = League::of(lines.collect(), &Field::of(&settings.bots));
    let next_number = log.iter().map(|e| e.number + 1).max().unwrap_or(0);
    let schedule = Schedule::new(
        settings,
        games,
        shard.parse().unwrap(),
        &mut league,
        next_number,
    );
    let (digest, ranks) = (
        settings.tournament_digest(),
        Vec::from_iter(0..settings.seats),
    );
    let play = |booking: Booking| Entry {
        meeting: Some(booking.meeting),
        ..played(&digest, booking.number, schedule.fixture(&booking), &ranks)
    };
    schedule.unplayed().map(play).collect()
}

fn roster(labels: &[&str], seats: usize) -> Settings {
    Settings {
        has_roster: true,
        seats,
        ..settings(labels)
    }
}

fn tally<Kind: Ord>(kinds: impl Iterator<Item = Kind>) -> BTreeMap<Kind, usize> {
    let mut counts = BTreeMap::new();
    kinds.for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts
}

fn kind(entry: &Entry) -> (String, &str) {
    (entry.fixture.labels().collect(), entry.fixture.map.name())
}

/// Each bot's games on each map.
fn games_of_each(log: &[Entry]) -> BTreeMap<(&str, &str), usize> {
    tally(log.iter().flat_map(|e| {
        e.fixture
            .labels()
            .map(|label| (label, e.fixture.map.name()))
    }))
}

#[test]
fn each_bot_meets_each_other_in_each_seat_on_each_map() {
    let log = run(&settings(&TWELVE[..3]), 5, "1/1", &[]);
    assert_eq!(
        Vec::from_iter(tally(log.iter().map(kind)).into_values()),
        [3; 12]
    );
}

#[test]
fn a_gauntlet_has_the_first_bot_in_every_game() {
    for (seats, games) in [(2, 16), (3, 12)] {
        let mut settings = roster(&TWELVE[..5], seats);
        settings.gauntlet = true;
        let log = run(&settings, 2, "1/1", &[]);
        assert_eq!(log.len(), games);
        assert!(log.iter().all(|entry| entry.seat_of("a").is_some()));
    }
}

#[test]
fn shards_part_the_games_evenly() {
    for settings in [
        settings(&TWELVE[..3]),
        roster(&TWELVE[..3], 2),
        roster(&TWELVE, 4),
    ] {
        let shards = ["1/2", "2/2"].map(|shard| run(&settings, 8, shard, &[]));
        assert_eq!(shards[0].len(), shards[1].len());
        let mut merged = shards.concat();
        merged.sort_by_key(|entry| entry.number);
        assert_eq!(merged, run(&settings, 8, "1/1", &[]));
    }
}

#[test]
fn stored_logs_keep_their_meaning() {
    let settings = settings(&TWELVE[..3]);
    assert_eq!(settings.tournament_digest(), "5fec0fecbb52884c");
    let log = run(&settings, 2, "1/1", &[]);
    let seeds = [0, 1, 2].map(|number| log[number].fixture.seed);
    assert_eq!(seeds, [2359561649, 2359561649, 1728662762]);
}

#[test]
fn a_broken_run_goes_on_with_just_what_it_lacks() {
    for settings in [settings(&TWELVE[..3]), roster(&TWELVE[..7], 4)] {
        let whole = run(&settings, 8, "1/1", &[]);
        let (lost, kept): (Vec<_>, Vec<_>) = whole.into_iter().partition(|e| e.number % 7 < 5);
        assert_eq!(run(&settings, 8, "1/1", &kept), lost);
    }
}

#[test]
fn a_late_entrant_plays_the_duels_of_a_fresh_start_and_no_others() {
    let (before, after) = (roster(&["a", "c"], 2), roster(&["a", "b", "c"], 2));
    let mut log = run(&before, 4, "1/1", &[]);
    log.extend(run(&after, 4, "1/1", &log));
    let games = |log: &[Entry]| tally(log.iter().map(|e| format!("{:?}", e.fixture)));
    assert_eq!(games(&log), games(&run(&after, 4, "1/1", &[])));
    assert_eq!(
        BTreeSet::from_iter(log.iter().map(|e| e.number)).len(),
        log.len()
    );
    assert_eq!(run(&before, 4, "1/1", &log), []);
}

#[test]
fn tables_are_balanced_in_games_seats_and_rivals() {
    for (bots, seats) in [(12, 4), (5, 4), (7, 3), (4, 4), (11, 8)] {
        let log = run(&roster(&TWELVE[..bots], seats), 48, "1/1", &[]);
        assert!(
            games_of_each(&log)
                .values()
                .all(|n| (48..=48 + seats).contains(n))
        );
        let in_seat = |seat: usize| tally(log.iter().map(|e| &e.fixture.seats[seat].label));
        assert!((1..seats).all(|seat| in_seat(seat) == in_seat(0)));
        let met = tally(log.iter().flat_map(|e| {
            e.fixture
                .labels()
                .skip(1)
                .map(|rival| (&e.fixture.seats[0].label, rival))
        }));
        assert_eq!(met.len(), bots * (bots - 1));
        let (least, most) = (met.values().min().unwrap(), met.values().max().unwrap());
        assert!(
            most - least <= 4,
            "{bots} bots, {seats} seats: {least} to {most} tables"
        );
    }
}

#[test]
fn tables_are_added_only_for_a_bot_that_lacks_games() {
    let mut log = run(&roster(&TWELVE[..8], 4), 8, "1/1", &[]);
    assert_eq!(run(&roster(&TWELVE[..7], 4), 8, "1/1", &log), []);

    let with_late = roster(&TWELVE[..9], 4);
    let added = run(&with_late, 8, "1/1", &log);
    assert!(added.len() == 16 && added.iter().all(|e| e.seat_of("i").is_some()));
    log.extend_from_slice(&added[..2]);
    log.extend(run(&with_late, 8, "1/1", &log));
    assert_eq!(games_of_each(&log)[&("i", "large")], 8);

    let mut rebuilt = with_late;
    rebuilt.bots[0].command = "a2".to_owned();
    let added = run(&rebuilt, 8, "1/1", &log);
    assert!(added.len() == 16 && added.iter().all(|e| e.seat_of("a").is_some()));
}

#[test]
fn shards_of_tables_make_up_for_a_late_entrant_together() {
    let mut merged = Vec::new();
    for shard in ["1/3", "2/3", "3/3"] {
        let log = run(&roster(&TWELVE[..8], 4), 12, shard, &[]);
        merged.extend(run(&roster(&TWELVE[..9], 4), 12, shard, &log));
        merged.extend(log);
    }
    let games = games_of_each(&merged);
    assert!(games.len() == 18 && games.values().all(|&count| count >= 12));
}
