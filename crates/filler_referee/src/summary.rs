//! The result line.

use filler_rules::{Driver, Protocol};
use formats::{Game, GameSummary};

use crate::{Standing, Start};

pub fn summary(start: &Start, game: &Driver, standings: &[&Standing]) -> GameSummary {
    let protocol = game.protocol();
    let kind = match protocol {
        Protocol::Anfield => Game::Anfield,
        _ => Game::Filler,
    };
    let players =
        (standings.iter().zip(game.scores())).map(|(standing, score)| standing.summary(score));
    let ranks = (standings.iter())
        .map(|standing| usize::from(game.winner() == Some(standing.seat.other())));
    let mut summary = GameSummary::new(
        kind,
        start.name.clone(),
        start.seed,
        players.collect(),
        ranks.collect(),
    );
    for standing in standings {
        let letter = protocol.letter(standing.seat);
        let errors = standing.errors.iter();
        (summary.errors).extend(errors.map(|(turn, what)| format!("turn {turn}: {letter} {what}")));
    }
    summary
}
