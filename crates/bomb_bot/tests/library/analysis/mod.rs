//! The analysis of recorded games.

mod checks;
mod games;
mod trials;

use bomb_bot::Level::{self, Easy, Hard, Medium};
use bomb_bot::{AnalysisError, analyse};
use bomb_rules::{Command, Map};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::checks::{play_out_escape, rank_of_planted_move};
use self::games::{Played, Setup, map};

fn setup<'a>(map: &'a Map, levels: &'a [Level], rounds: u32, seed: u64) -> Setup<'a> {
    Setup {
        map,
        levels,
        rounds,
        seed,
        effort: 0.1,
    }
}

#[test]
fn a_player_who_sits_on_its_bomb_is_told_when_and_how_to_leave() {
    let map = Map::parse(b"99\n1x9\np...+...p\n").unwrap();
    let played =
        setup(&map, &[Easy, Easy], 1, 0).play_with(&mut |turn, _, id, _| match (turn, id) {
            (2, 0) => Command::Bomb,
            _ => Command::Wait,
        });
    let lines = played.analysis(1.0);
    let own: Vec<_> = lines.iter().filter(|line| line.player == 0).collect();
    let away = if played.turns[0].before.players()[0].position.col == 0 {
        "RIGHT"
    } else {
        "LEFT"
    };

    // The bomb goes off in turn 6, and shelter is three steps away.
    let death = own[5].death.as_ref().unwrap();
    assert_eq!((own[5].turn, death.last_safe_turn), (6, Some(4)));
    assert_eq!(death.escape, [away; 3]);
    assert_eq!(own[5].reason.as_deref(), Some("was killed by its own bomb"));
    assert_eq!(
        (own[3].played.as_deref(), own[3].best.as_deref()),
        (Some("WAIT"), Some(away))
    );
    assert_eq!([own[3].cost, own[4].cost], [1.0, 0.0]);
    assert!(own[2].chance == 0.5 && own[3].chance < 0.01 && own[5].chance == 0.0);
}

#[test]
fn a_killer_is_told_apart_from_its_namesake() {
    let map = Map::parse(b"99\n1x2\npp\n").unwrap();
    let mut played = setup(&map, &[Easy, Easy], 1, 0)
        .play_with(&mut |_, _, id, _| [Command::Wait, Command::Bomb][id]);
    let reason = |played: &Played| {
        let mut lines = played.analysis(0.1).into_iter();
        lines
            .find(|line| line.death.is_some())
            .unwrap()
            .reason
            .unwrap()
    };
    assert_eq!(reason(&played), "was killed by a bomb of P1");
    played.record = played.record.replace("P0", "P1");
    assert_eq!(reason(&played), "was killed by a bomb of P1 (player 1)");
}

#[test]
fn every_escape_survives_when_it_is_played_out() {
    let (duel, arena) = (map("duel", 90), map("arena", 90));
    let mut escapes = 0;
    for setup in [
        setup(&duel, &[Hard, Medium], 6, 1),
        setup(&arena, &[Hard, Medium, Easy, Easy], 3, 2),
    ] {
        let played = setup.play();
        let lines = played.analysis(setup.effort);
        escapes += lines
            .iter()
            .filter(|line| play_out_escape(&played, line))
            .count();
    }
    assert!(escapes >= 6, "{escapes}");
}

#[test]
fn a_planted_move_is_among_the_three_worst() {
    let map = map("duel", 40);
    for seed in 0..4 {
        let rank = rank_of_planted_move(&setup(&map, &[Hard, Medium], 3, seed));
        assert!(matches!(rank, Some(1..=3)), "{seed}: {rank:?}");
    }
}

#[test]
fn chances_start_even_and_end_at_the_result() {
    let map = map("duel", 20);
    for seed in 0..4 {
        let played = setup(&map, &[Medium, Medium], 3, seed).play();
        let lines = played.analysis(0.1);
        assert_eq!([lines[0].chance, lines[1].chance], [0.5; 2]);
        let last = lines.last().unwrap();
        assert_eq!(last.chance, played.result(last.player), "{seed}");
    }
}

#[test]
fn a_player_who_leaves_passes_its_chance_on_to_the_rest() {
    let mut played = setup(&map("arena", 5), &[Medium; 3], 6, 0).play();
    played.end_with_leaver(3, 2);
    let lines = played.analysis(0.1);
    let last_turn = lines.iter().filter(|line| line.turn == 3);
    let chances: Vec<_> = last_turn.map(|line| line.chance).collect();
    assert_eq!(chances, [0.5, 0.5, 0.0]);
}

#[test]
fn falling_bombs_leave_no_sure_escape_and_may_be_bad_luck() {
    let map = map("duel", 1);
    let mut lines = setup(&map, &[Hard, Hard], 6, 0).play().analysis(0.1);
    lines.retain(|line| line.death.is_some());
    assert!(
        lines
            .iter()
            .flat_map(|line| &line.death)
            .all(|death| death.last_safe_turn.is_none())
    );
    assert!(2 * lines.iter().filter(|line| line.bad_luck).count() > lines.len());

    let stands_still = &mut |_, _: &_, _, _| Command::Wait;
    let lines = setup(&map, &[Easy, Easy], 6, 0)
        .play_with(stands_still)
        .analysis(0.1);
    assert!(lines.iter().filter(|line| line.bad_luck).count() < 3);
}

#[test]
fn a_broken_record_is_judged_as_far_as_it_goes() {
    let record = setup(&map("duel", 20), &[Medium, Medium], 1, 0)
        .play()
        .record;
    let start: String = record.split_inclusive('\n').take(5).collect();
    let judge = |record: &str| {
        let mut output = Vec::new();
        let error = analyse(record.as_bytes(), &mut output, 0.1).unwrap_err();
        (error, output.iter().filter(|&&byte| byte == b'\n').count())
    };
    assert!(matches!(judge(""), (AnalysisError::Empty, 0)));
    assert!(matches!(judge("{\"ty"), (AnalysisError::Record(_), 0)));
    assert!(matches!(
        judge(&format!("{start}{{\"ty")),
        (AnalysisError::CutShort { line: 6 }, 7)
    ));
    assert!(matches!(
        judge(&format!("{start}nonsense\n")),
        (AnalysisError::Record(_), 7)
    ));
}

/// No server writes these, but they pass the reader: players jump about, share cells and come back to life.
#[test]
fn a_record_with_changed_digits_gets_chances_or_an_error() {
    let record = setup(&map("duel", 8), &[Easy, Medium], 2, 3).play().record;
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut judged = 0;
    for _ in 0..150 {
        let mut bytes = record.clone().into_bytes();
        for digit in bytes.iter_mut().filter(|byte| (b'1'..=b'5').contains(byte)) {
            if rng.random_ratio(1, 25) {
                *digit = rng.random_range(b'0'..=*digit);
            }
        }
        let mut output = Vec::new();
        judged += usize::from(analyse(&bytes[..], &mut output, 0.05).is_ok());
        for line in String::from_utf8(output).unwrap().lines().skip(1) {
            let line: games::Line = serde_json::from_str(line).unwrap();
            assert!(
                [line.chance, line.round_chance, line.cost]
                    .iter()
                    .all(|x| (0.0..=1.0).contains(x))
            );
        }
    }
    assert!(judged > 10, "{judged}");
}
