use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::Log;
use crate::testing::Contest;

const TWELVE: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

fn fresh(contest: &Contest) -> Vec<Entry> {
    contest.play(&mut Log::default())
}

fn tally<Kind: Ord>(kinds: impl Iterator<Item = Kind>) -> BTreeMap<Kind, usize> {
    let mut counts = BTreeMap::new();
    kinds.for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts
}

fn labels(entry: &Entry) -> impl Iterator<Item = &str> {
    entry.fixture.seats.iter().map(|bot| &*bot.label)
}

fn has(entry: &Entry, label: &str) -> bool {
    labels(entry).any(|own| own == label)
}

/// Each bot's games on each map.
fn games_of_each(log: &[Entry]) -> BTreeMap<(&str, &str), usize> {
    tally(
        log.iter()
            .flat_map(|e| labels(e).map(|label| (label, e.fixture.map.name()))),
    )
}

#[test]
fn each_bot_meets_each_other_in_each_seat_on_each_map() {
    let log = fresh(&Contest::of(&TWELVE[..3], 2, 5));
    let kinds = log
        .iter()
        .map(|e| (String::from_iter(labels(e)), e.fixture.map.name()));
    assert_eq!(Vec::from_iter(tally(kinds).into_values()), [3; 12]);
}

#[test]
fn the_nth_pair_on_a_map_has_one_seed_for_any_two_bots() {
    let seeds = |names: &[&str]| {
        let log = fresh(&Contest::of(names, 2, 6));
        BTreeSet::from_iter(
            log.iter()
                .map(|e| (e.meeting, e.fixture.map.name().to_owned(), e.fixture.seed)),
        )
    };
    assert_eq!(seeds(&TWELVE), seeds(&["y", "z"]));
    assert_eq!(
        tally(seeds(&TWELVE).into_iter().map(|(.., seed)| seed)).len(),
        6
    );
}

#[test]
fn a_gauntlet_has_the_first_bot_in_every_game() {
    for (seats, games) in [(2, 16), (3, 12)] {
        let mut contest = Contest::of(&TWELVE[..5], seats, 2);
        contest.settings.gauntlet = true;
        let log = fresh(&contest);
        assert_eq!(
            [log.len() as u64, length(&contest.settings, 5, 2)],
            [games; 2]
        );
        assert!(log.iter().all(|entry| has(entry, "a")));
    }
}

#[test]
fn shards_part_the_games_evenly() {
    let duels = Contest::of(&TWELVE[..3], 2, 8);
    for contest in [
        Contest {
            has_roster: false,
            ..duels.clone()
        },
        duels,
        Contest::of(&TWELVE, 4, 8),
    ] {
        let shards = ["1/2", "2/2"].map(|shard| fresh(&contest.in_shard(shard)));
        assert_eq!(shards[0].len(), shards[1].len());
        let mut merged = shards.concat();
        merged.sort_by_key(|entry| entry.number);
        assert_eq!(merged, fresh(&contest));
    }
}

#[test]
fn stored_logs_keep_their_meaning() {
    let log = fresh(&Contest::of(&TWELVE[..3], 2, 2));
    assert_eq!(log[0].tournament, "5fec0fecbb52884c");
    assert_eq!(
        [0, 1, 2].map(|number| log[number].fixture.seed),
        [2359561649, 2359561649, 1728662762]
    );
}

#[test]
fn a_broken_run_goes_on_with_just_what_it_lacks() {
    for contest in [
        Contest::of(&TWELVE[..3], 2, 8),
        Contest::of(&TWELVE[..7], 4, 8),
    ] {
        let (mut log, mut lost) = (Log::default(), fresh(&contest));
        lost.retain(|entry| entry.number % 7 < 5);
        contest.play_some(&mut log, |game| game.number % 7 >= 5);
        assert_eq!(contest.play(&mut log), lost);
    }
}

#[test]
fn a_late_entrant_plays_the_duels_of_a_fresh_start_and_no_others() {
    let (before, after) = (
        Contest::of(&["a", "c"], 2, 4),
        Contest::of(&["a", "b", "c"], 2, 4),
    );
    let mut log = Log::default();
    let played = [before.play(&mut log), after.play(&mut log)].concat();
    let games = |log: &[Entry]| tally(log.iter().map(|e| format!("{:?}", e.fixture)));
    assert_eq!(games(&played), games(&fresh(&after)));
    assert_eq!(tally(played.iter().map(|e| e.number)).len(), played.len());
    assert_eq!(before.play(&mut log), []);
}

#[test]
fn tables_are_balanced_in_games_seats_and_rivals() {
    for (bots, seats) in [(12, 4), (5, 4), (7, 3), (4, 4), (11, 8)] {
        let contest = Contest::of(&TWELVE[..bots], seats, 48);
        let log = fresh(&contest);
        assert_eq!(log.len() as u64, length(&contest.settings, bots, 48));
        assert!(
            games_of_each(&log)
                .values()
                .all(|n| (48..=48 + seats).contains(n))
        );
        let in_seat = |seat: usize| tally(log.iter().map(|e| &e.fixture.seats[seat].label));
        assert!((1..seats).all(|seat| in_seat(seat) == in_seat(0)));
        let met = tally(log.iter().flat_map(|e| {
            labels(e)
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
    let mut log = Log::default();
    Contest::of(&TWELVE[..8], 4, 8).play(&mut log);
    assert_eq!(Contest::of(&TWELVE[..7], 4, 8).play(&mut log), []);

    let (mut with_late, mut count) = (Contest::of(&TWELVE[..9], 4, 8), 0..);
    let added = [
        with_late.play_some(&mut log, |_| count.next() < Some(2)),
        with_late.play(&mut log),
    ]
    .concat();
    assert!(added.len() == 16 && added.iter().all(|e| has(e, "i")));

    with_late.bots[0].command = "a2".to_owned();
    let added = with_late.play(&mut log);
    assert!(added.len() == 16 && added.iter().all(|e| has(e, "a")));
}

#[test]
fn shards_of_tables_make_up_for_a_late_entrant_together() {
    let mut merged = Vec::new();
    for shard in ["1/3", "2/3", "3/3"] {
        let mut log = Log::default();
        merged.extend([8, 9].iter().flat_map(|&bots| {
            Contest::of(&TWELVE[..bots], 4, 12)
                .in_shard(shard)
                .play(&mut log)
        }));
    }
    let games = games_of_each(&merged);
    assert!(games.len() == 18 && games.values().all(|&count| count >= 12));
}

#[test]
fn the_first_game_of_a_huge_contest_is_known_at_once() {
    let names = Vec::from_iter((0..300).map(|bot| bot.to_string()));
    for seats in [2, 4] {
        let schedule = Contest::of(
            &Vec::from_iter(names.iter().map(|name| &**name)),
            seats,
            1_000_000,
        )
        .begin(&mut Log::default());
        assert_eq!(schedule.unplayed().next().unwrap().number, 0);
    }
}
