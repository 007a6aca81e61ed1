use formats::{Account, to_line};

use super::*;
use crate::testing::{Contest, result_by};
use crate::{Bot, Log};

/// A bot's score is the number in its command, whatever the seed.
fn strength(_: usize, bot: &Bot) -> u64 {
    bot.command.parse().unwrap()
}

/// A league of bots with these strengths, and its finals.
fn finals(strengths: &[u64], seats: usize, top: usize) -> Log {
    let mut contest = Contest::of(&[], seats, 8);
    contest.bots = Vec::from_iter(
        strengths
            .iter()
            .zip('a'..)
            .map(|(it, name)| Bot::new(&name.to_string(), &it.to_string())),
    );
    let mut log = Log::default();
    let schedule = contest.begin(&mut log);
    for game in schedule.unplayed() {
        let result = result_by(&schedule.fixture(&game), strength);
        log.add(Box::new(schedule.entry(&game, result, Vec::new())))
            .unwrap();
    }
    log.announce(Draw::new(log.league(), top, 4).unwrap(), Some(0), None)
        .unwrap();
    while let Some(next) = bracket(&log, usize::MAX).next {
        let (fixture, leg) = (log.league().fixture_of(&next), next.leg);
        let (result, accounts) = (
            result_by(&fixture, strength),
            vec![Account::default(); fixture.seats.len()],
        );
        log.add_final(log.league().final_entry(leg, fixture, result, accounts))
            .unwrap();
    }
    log
}

fn bracket(log: &Log, games: usize) -> Bracket<'_> {
    Bracket::after(log.league(), log.league().finals().unwrap(), games)
}

fn outline(bracket: &Bracket) -> String {
    let line =
        |it: &Match| String::from_iter(it.bots.iter().map(|bot| bot.map_or("?", |bot| bot.label)));
    Vec::from_iter(bracket.matches.iter().map(line)).join(" ")
}

#[test]
fn the_best_get_the_byes_and_meet_last() {
    for (top, expected) in [
        (8, "ah bg cf de ad bc cd ab"),
        (6, "a b cf de ad bc cd ab"),
        (3, "a bc ab"),
        (2, "ab"),
    ] {
        let log = finals(&[9, 8, 7, 6, 5, 4, 3, 2, 1], 2, top);
        let bracket = bracket(&log, usize::MAX);
        assert_eq!(outline(&bracket), expected);
        assert_eq!(
            String::from_iter(bracket.podium.iter().map(|it| it.label)),
            "abc"[..top.min(3)]
        );
    }
}

#[test]
fn tables_of_four_send_two_on() {
    let log = finals(&[8, 7, 6, 5, 4, 3, 2, 1], 4, 8);
    let bracket = bracket(&log, usize::MAX);
    assert_eq!(
        Vec::from_iter(
            bracket
                .matches
                .iter()
                .map(|it| (it.bots.len(), it.advancing))
        ),
        [(4, 2), (4, 2), (4, 1)]
    );
    assert_eq!(bracket.champion, Some("a"));
}

#[test]
fn a_tie_at_the_cut_is_played_off_and_copies_are_parted_by_lot() {
    let log = finals(&[9, 5, 5, 5, 1], 2, 2);
    let [play_off, last] = &bracket(&log, usize::MAX).matches[..] else {
        panic!()
    };
    assert_eq!(
        (
            &*play_off.name,
            play_off.bots.len(),
            play_off.games.len(),
            play_off.tie_break
        ),
        ("Play-off", 3, 30, Some("lot"))
    );
    assert_eq!((last.games.len(), last.tie_break), (4, None));
}

#[test]
fn the_first_games_give_no_later_result_away_and_leave_the_table() {
    let log = finals(&[4, 3, 2, 1], 2, 4);
    for (games, expected) in [
        (0, "ad bc ?? ??"),
        (3, "ad bc ?? ??"),
        (4, "ad bc ?d a?"),
        (15, "ad bc cd ab"),
    ] {
        let bracket = bracket(&log, games);
        assert_eq!(
            (outline(&bracket), bracket.champion),
            (expected.to_owned(), None)
        );
        assert!(bracket.next.unwrap().played.is_some());
    }
    assert!(to_line(&bracket(&log, 16)).starts_with(r#"{"champion":"a""#));
    assert_eq!(Standings::of(log.league()).games.len(), 96);
}
