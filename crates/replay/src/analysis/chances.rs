//! Everyone's chance in every frame, from a judge that speaks only of those who have just moved.

use formats::analysis::Move;
use spectator::{EventKind, Frame, Picture};

use super::game::{card_of, moves_of_turn};

/// A game is decided once the winner's chance stays above this.
const CERTAIN: f32 = 0.97;
/// A graph shows this many frames more, so that the fall is seen to end.
const AFTERMATH: usize = 4;

/// Gives each of `frames` chances that add up to 1, and says from which the game is decided.
pub(super) fn add_chances(frames: &mut [Frame], moves: &[Move]) {
    let (mut picture, mut chances) = (Picture::default(), Vec::new());
    let (mut have_left, mut rest) = (Vec::new(), moves);
    for frame in frames.iter_mut() {
        picture.apply(frame);
        if frame.setting.is_some() {
            (chances, have_left) = (Vec::new(), Vec::new());
        }
        let count = picture.cards.len();
        chances.resize(count, 1.0 / count as f32);
        let farewells = frame.events.iter().filter(|it| it.kind == EventKind::Left);
        have_left.extend(farewells.filter_map(|event| event.who));

        let mut stated = vec![None; count];
        have_left.iter().for_each(|&who| stated[who] = Some(0.0));
        for judged in moves_of_turn(&mut rest, frame.moment.turn) {
            if let Some(who) = card_of(&picture, judged.player) {
                stated[who] = Some(judged.chance as f32);
            }
        }
        if picture.cards.iter().any(|card| card.rank.is_some()) {
            stated = (picture.cards.iter())
                .map(|card| Some(f32::from(card.rank == Some(0))))
                .collect();
        }
        share_out(&mut chances, &stated);
        frame.moment.chances.clone_from(&chances);
    }
    note_decision(frames);
}

/// Takes the chances that are `stated`. The others share what is left, as they did before.
fn share_out(chances: &mut [f32], stated: &[Option<f32>]) {
    let left = (1.0 - stated.iter().flatten().sum::<f32>()).max(0.0);
    // One who had no chance must be able to get one back.
    let claim = |old: f32| old.max(f32::EPSILON);
    let silent = chances.iter().zip(stated).filter(|(_, it)| it.is_none());
    let claims: f32 = silent.map(|(&old, _)| claim(old)).sum();
    for (chance, stated) in chances.iter_mut().zip(stated) {
        *chance = stated.unwrap_or(left * claim(*chance) / claims);
    }
    let total: f32 = chances.iter().sum();
    if total > 0.0 {
        chances.iter_mut().for_each(|chance| *chance /= total);
    }
}

fn note_decision(frames: &mut [Frame]) {
    let favourite = |frame: &Frame| frame.moment.chances.iter().position(|&it| it >= CERTAIN);
    let Some(winner) = frames.last().and_then(favourite) else {
        return;
    };
    let in_doubt = frames.iter().rposition(|it| favourite(it) != Some(winner));
    for frame in frames
        .iter_mut()
        .skip(in_doubt.map_or(0, |last| last + 1 + AFTERMATH))
    {
        frame.moment.is_decided = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shared(mut chances: [f32; 3], stated: [Option<f32>; 3]) -> [f32; 3] {
        share_out(&mut chances, &stated);
        chances.map(|chance| (100.0 * chance).round())
    }

    #[test]
    fn the_dead_share_what_the_living_leave() {
        assert_eq!(
            shared([0.6, 0.3, 0.1], [Some(0.8), None, None]),
            [80.0, 15.0, 5.0]
        );
        assert_eq!(
            shared([1.0, 0.0, 0.0], [Some(0.7), Some(0.0), None]),
            [70.0, 0.0, 30.0]
        );
        assert_eq!(
            shared([0.3, 0.3, 0.4], [Some(0.9), Some(0.3), None]),
            [75.0, 25.0, 0.0]
        );
    }
}
