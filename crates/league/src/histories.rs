//! Whatever has happened to a contest, a run and a reader of its log tell the same.

use std::path::Path;

use formats::{Ending, to_line};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::report::{Selection, Style};
use crate::testing::{Contest, played};
use crate::{Bot, League, Log, Report, Standings};

#[derive(Clone, Debug)]
enum Change {
    /// The bot of this number enters, or is withdrawn.
    Toggle(usize),
    Rebuild(usize, u8),
    Rename(usize),
    /// It can no longer start, or can again.
    Break(usize),
    Games(u64),
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        (0..6_usize).prop_map(Change::Toggle),
        (0..6_usize, 0..2_u8).prop_map(|(bot, build)| Change::Rebuild(bot, build)),
        (0..6_usize).prop_map(Change::Rename),
        (0..6_usize).prop_map(Change::Break),
        (1..7_u64).prop_map(Change::Games),
    ]
}

fn apply(change: &Change, contest: &mut Contest) {
    let bots = &mut contest.bots;
    let count = bots.len();
    match *change {
        Change::Toggle(bot) => match bots
            .iter()
            .position(|it| it.label.starts_with(&format!("n{bot}")))
        {
            Some(place) if count > contest.settings.seats => _ = bots.remove(place),
            Some(_) => {}
            None => bots.push(Bot::new(&format!("n{bot}"), &format!("n{bot}"))),
        },
        Change::Rebuild(bot, build) => {
            bots[bot % count].command = format!("{}-{build}", &bots[bot % count].label[..2])
        }
        Change::Rename(bot) => bots[bot % count].label.push('x'),
        Change::Break(bot) => match contest.broken.pop() {
            Some(_) => {}
            None => contest.broken.push(bots[bot % count].command.clone()),
        },
        Change::Games(games) => contest.games = games,
    }
}

fn report(league: &League) -> String {
    let style = Style {
        losses: Selection::All,
        faults: Selection::All,
        sprt: None,
    };
    to_line(&Report::new(&Standings::of(league), &style, &|game| {
        game.seed.to_string()
    }))
}

fn open(path: &Path, contest: &Contest) -> Log {
    Log::open(path, &contest.settings, &contest.bots).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_run_and_its_log_agree_and_the_end_lacks_nothing(
        history in vec((change(), 0..40_usize), 0..6),
        seats in 2..4_usize,
        shards in 1..3_usize,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let paths = Vec::from_iter((0..shards).map(|shard| folder.path().join(shard.to_string())));
        let mut contest = Contest::of(&["n0", "n1", "n2"], seats, 2);
        let runs = [(Change::Games(2), 1)].into_iter().chain(history).chain([(Change::Games(6), usize::MAX)]);
        for (change, interrupted_after) in runs {
            apply(&change, &mut contest);
            // Runs are told apart by the millisecond in which they begin.
            std::thread::sleep(std::time::Duration::from_millis(2));
            for (shard, path) in paths.iter().enumerate() {
                let (mut log, mut count) = (open(path, &contest), 0..);
                let shard = contest.in_shard(&format!("{}/{shards}", shard + 1));
                shard.play_some(&mut log, |_| count.next() < Some(interrupted_after));
                if !log.league().games().is_empty() {
                    prop_assert_eq!(report(log.league()), report(&crate::read(&paths[shard.shard.index as usize..][..1]).unwrap().0));
                }
            }
        }
        let (merged, _) = crate::read(&paths).unwrap();
        prop_assert_eq!((Standings::of(&merged).missing, merged.field().count()), (0, contest.bots.len()));
        if seats == 2 {
            // Forfeits are a matter of when a bot was broken.
            let (mut fresh, mut mended) = (Log::default(), contest.clone());
            mended.broken.clear();
            mended.play(&mut fresh);
            for (shard, path) in paths.iter().enumerate() {
                mended.in_shard(&format!("{}/{shards}", shard + 1)).play(&mut open(path, &contest));
            }
            let table = |league: &League| {
                let report = Report::new(&Standings::of(league), &Style::default(), &|_| String::new());
                Vec::from_iter(report.overall.bots.iter().map(|row| to_line(&(row.label, row.place, row.record))))
            };
            prop_assert_eq!(table(&crate::read(&paths).unwrap().0), table(fresh.league()));
        }
    }
}

#[test]
fn copies_share_a_place_and_forfeits_earn_nothing() {
    let mut contest = Contest::of(&["copy", "other", "x", "y"], 2, 6);
    contest.bots.push(Bot::new("twin", "copy"));
    contest.broken = vec!["x".into(), "y".into()];
    let mut log = Log::default();
    contest.play(&mut log);
    let table = Report::new(&Standings::of(log.league()), &Style::default(), &|_| {
        String::new()
    })
    .overall;
    let row = |label| table.bots.iter().find(|row| row.label == label).unwrap();
    assert_eq!([row("x").place, row("y").place], [4, 4]);
    assert_eq!([row("x").share, row("y").share], [0.0, 0.0]);
    assert_eq!(row("copy").place, row("twin").place);
}

#[test]
fn a_starved_game_is_missing_until_it_is_played_again() {
    let (contest, mut log) = (Contest::of(&["a", "b"], 2, 2), Log::default());
    let schedule = contest.begin(&mut log);
    for game in schedule.unplayed() {
        let mut entry = played(&schedule, &game);
        entry.result.starved_ms = (game.number == 1).then_some(90);
        log.add(Box::new(entry)).unwrap();
    }
    let counts = |log: &Log| {
        let standings = Standings::of(log.league());
        (standings.games.len(), standings.missing, standings.starved)
    };
    assert_eq!(counts(&log), (3, 1, 1));
    assert_eq!(contest.play(&mut log).len(), 1);
    assert_eq!(counts(&log), (4, 0, 0));
}

#[test]
fn only_hanging_and_losing_in_game_after_game_benches_a_bot() {
    for (wins_anyway, games, is_benched) in [(false, 7, false), (false, 8, true), (true, 8, false)]
    {
        let mut log = Log::default();
        let schedule = Contest::of(&["a", "b"], 2, 8).begin(&mut log);
        for game in schedule.unplayed().take(games) {
            let mut entry = played(&schedule, &game);
            entry.result.ranks = game
                .seats
                .iter()
                .map(|&bot| usize::from((bot == 0) != wins_anyway))
                .collect();
            entry.result.players[game.seats[0]].ended = Ending::Timeout;
            log.add(Box::new(entry)).unwrap();
        }
        assert_eq!(
            log.league().is_benched(log.league().entrant("a").unwrap()),
            is_benched
        );
    }
}
