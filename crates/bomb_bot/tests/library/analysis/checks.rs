//! Tests the analysis against the rules alone.

use bomb_rules::{Bomb, Command, FUSE, PlayerId, Round};
use grid_core::Bitboard;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::games::{Line, Played, Setup};

/// Plays out the escape on `line` in many orders of play, and says whether it has one. An
/// unconditional escape in a game of two also meets random commands.
pub fn play_out_escape(played: &Played, line: &Line) -> bool {
    let Some((first, death)) = line
        .death
        .as_ref()
        .and_then(|death| Some((death.last_safe_turn?, death)))
    else {
        return false;
    };
    assert!(
        first <= line.turn && first + death.escape.len() > line.turn,
        "{line:?}"
    );
    let start = &played.turns[first - 1];
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for trial in 0..60 {
        let is_random = trial >= 10 && death.unconditional && start.before.living().count() == 2;
        let mut round = start.before.clone();
        for (index, word) in (first - 1..).zip(&death.escape) {
            let recorded = played
                .turns
                .get(index)
                .filter(|turn| turn.round == start.round);
            let mut commands = vec![Command::Wait; start.commands.len()];
            for (id, _) in recorded.iter().flat_map(|turn| turn.before.living()) {
                commands[id] = played.turns[index].commands[id];
            }
            if is_random {
                commands.fill_with(|| *Command::ALL.choose(&mut rng).unwrap());
            }
            commands[line.player] = Command::from_word(word.as_bytes()).unwrap();
            round.play_tick(&commands, &mut rng);
        }
        assert!(round.players()[line.player].alive, "{line:?}");
    }
    true
}

/// Makes player 0 give one fatal command, at its first chance after a random turn. Gives that move's
/// rank among the player's worst, from 1, unless no chance came.
pub fn rank_of_planted_move(setup: &Setup) -> Option<usize> {
    let mut rng = ChaCha8Rng::seed_from_u64(setup.seed);
    let earliest = rng.random_range(0..(setup.rounds * setup.map.tick_limit()) as usize / 2);
    let mut planted = None;
    let played = setup.play_with(&mut |turn, round, id, command| {
        if id != 0 || turn < earliest || planted.is_some() || is_fatal(round, id, command) {
            return command;
        }
        let fatal: Vec<_> = Command::ALL
            .into_iter()
            .filter(|&other| is_fatal(round, id, other))
            .collect();
        planted = (!fatal.is_empty()).then_some(turn);
        fatal.choose(&mut rng).copied().unwrap_or(command)
    });
    let (planted, mut lines) = (planted?, played.analysis(setup.effort));
    lines.retain(|line| line.player == 0);
    let cost = lines.iter().find(|line| line.turn == planted)?.cost;
    Some(lines.iter().filter(|line| line.cost >= cost).count())
}

/// Whether `command`, as the answer to `round`'s state, leaves no way out of the bombs.
fn is_fatal(round: &Round, id: PlayerId, command: Command) -> bool {
    let (mut field, here) = (round.field().clone(), round.players()[id].position);
    field.burn_fuses(|_| ());
    if command == Command::Bomb && !field.has_bomb_of(id) {
        field.lay(Bomb::new(here, Some(id)));
    }
    let to = command.destination(here);
    let to = if field.walkable().contains(to) {
        to
    } else {
        here
    };
    let mut cells = field.floor().cleared().with([to]);
    for _ in 0..FUSE {
        field.burn_fuses(|hit| cells.remove(hit.cell));
        cells |= cells.neighbours() & field.walkable();
    }
    cells.is_empty()
}
