//! Scores each command by the odds of dying soon, the bot's and its nearest enemy's.

use std::array;

use bomb_rules::{Bomb, Command};

use super::outlook::Outlook;
use super::risk::Risk;
use crate::hard::view::{View, is_possible, outcomes};
use crate::hard::{COMMANDS, Evaluation, IMPOSSIBLE, PerCommand, blended, normalised, weights};
use crate::situation::{Enemy, ME};

/// How often each player answers the other's mixed strategy.
const ITERATIONS: u8 = 4;

/// A number for each of the bot's commands against each of the rival's.
type Table = [PerCommand; COMMANDS];

/// Whether each command can be carried out.
type Possible = [bool; COMMANDS];

/// `draw` is what dying together is worth.
pub(in crate::hard) fn evaluate(view: &View, draw: f32) -> Evaluation {
    let aggression = view.aggression();
    let rival = rival(view);
    let walkable = view.field.walkable() - view.bystanders(rival);
    let possible =
        |from, armed| Command::ALL.map(|command| is_possible(command, from, &walkable, armed));
    // With no enemy near, a bomb could hurt only the bot.
    let own = possible(
        view.position,
        rival.is_some() && !view.field.has_bomb_of(ME),
    );
    let [risk, their_risk, together] = match rival {
        Some(rival) => {
            let both = [
                own,
                possible(rival.position, !view.field.has_bomb_of(rival.id)),
            ];
            let tables = risk_tables(view, rival, both);
            let replies = likely_replies(&tables, both, aggression);
            tables.map(|table| mean_gains(|own, theirs| table[own][theirs], replies))
        }
        None => [lone_risks(view, own), [0.0; COMMANDS], [0.0; COMMANDS]],
    }
    .map(|risks| {
        array::from_fn(|index| match Command::ALL[index] {
            // A bomb may land on the cell that a move aims for, and then the bot waits.
            Command::Move(_) => risks[index] + view.rain_chance * (risks[0] - risks[index]),
            _ => risks[index],
        })
    });
    let score = |index: usize| match own[index] {
        true => aggression * their_risk[index] - risk[index] + draw * together[index],
        false => IMPOSSIBLE,
    };
    Evaluation {
        score: array::from_fn(score),
        risk,
        kill: their_risk,
    }
}

fn rival(view: &View) -> Option<&Enemy> {
    let nearest = view.enemies.first();
    nearest.filter(|enemy| enemy.position.steps_to(view.position) <= weights::RAIN_RANGE)
}

fn lone_risks(view: &View, possible: Possible) -> PerCommand {
    let mut outlook = Outlook::new(view.field.clone(), &view.bystanders(None), view.rain_chance);
    array::from_fn(|index| {
        let cell = Command::ALL[index].destination(view.position);
        if possible[index] {
            Risk::on(cell, None, &mut outlook).soon
        } else {
            1.0
        }
    })
}

/// The bot's risks, the rival's, and the chances that they die together.
fn risk_tables(view: &View, rival: &Enemy, possible: [Possible; 2]) -> [Table; 3] {
    let (ids, from) = ([ME, rival.id], [view.position, rival.position]);
    let choices = |side: usize| (0..COMMANDS).filter(move |&index| possible[side][index]);
    // There is one for each pair of answers to who lays a bomb.
    let mut outlooks: [[Option<Outlook>; 2]; 2] = Default::default();
    let mut risks = [Table::default(); 3];
    for (own, theirs) in choices(0).flat_map(|own| choices(1).map(move |theirs| (own, theirs))) {
        let commands = [own, theirs].map(|index| Command::ALL[index]);
        let lays = commands.map(|command| command == Command::Bomb);
        let outlook =
            outlooks[usize::from(lays[0])][usize::from(lays[1])].get_or_insert_with(|| {
                let mut field = view.field.clone();
                for side in (0..2).filter(|&side| lays[side]) {
                    field.lay(Bomb::new(from[side], Some(ids[side])));
                }
                Outlook::new(field, &view.bystanders(Some(rival)), view.rain_chance)
            });
        let orders = outcomes(
            from,
            [0, 1].map(|side| commands[side].destination(from[side])),
        );
        let chance = 1.0 / orders.len() as f32;
        for cells in orders {
            let pair = [(0, 1), (1, 0)]
                .map(|(side, other)| Risk::on(cells[side], Some(cells[other]), outlook));
            let draw = draw_chance(pair, cells[0].steps_to(cells[1]));
            for (table, risk) in risks.iter_mut().zip([pair[0].soon, pair[1].soon, draw]) {
                table[own][theirs] += chance * risk;
            }
        }
    }
    risks
}

/// A rough chance that two players who are `steps` apart die in one tick.
fn draw_chance([own, theirs]: [Risk; 2], steps: u32) -> f32 {
    let (hazard, both_risks) = (own.now.min(theirs.now), own.soon * theirs.soon);
    if hazard == 1.0 {
        return 1.0;
    }
    let nearness = weights::DRAW_FADE.powi(steps as i32 - 1);
    let now = nearness * hazard;
    now + (1.0 - now) * nearness * (weights::DRAW_SIDE_BY_SIDE + weights::DRAW_AT_RISK * both_risks)
}

/// Lets each player move toward what serves it against the other's mixed strategy so far, and gives
/// the chances that the rival's settle on.
fn likely_replies(
    [own_risks, their_risks, _]: &[Table; 3],
    possible: [Possible; 2],
    aggression: f32,
) -> PerCommand {
    let own_gain =
        |own: usize, theirs: usize| aggression * their_risks[own][theirs] - own_risks[own][theirs];
    let their_gain = |theirs: usize, own: usize| {
        weights::MALICE * own_risks[own][theirs] - their_risks[own][theirs]
    };
    let [mut own, mut theirs] = possible.map(|possible| normalised(possible.map(f32::from)));
    for round in 1..=ITERATIONS {
        let share = 1.0 / f32::from(round);
        own = blended(
            own,
            share,
            softmax(mean_gains(own_gain, theirs), possible[0]),
        );
        theirs = blended(
            theirs,
            share,
            softmax(mean_gains(their_gain, own), possible[1]),
        );
    }
    theirs
}

/// Each command's mean `gain` against replies that have these `chances`.
fn mean_gains(gain: impl Fn(usize, usize) -> f32, chances: PerCommand) -> PerCommand {
    array::from_fn(|command| {
        (0..COMMANDS)
            .map(|reply| chances[reply] * gain(command, reply))
            .sum()
    })
}

/// The chance of each command for a player who prefers, but does not insist on, the better ones.
fn softmax(gains: PerCommand, possible: Possible) -> PerCommand {
    normalised(array::from_fn(|index| {
        f32::from(possible[index]) * (gains[index] / weights::TEMPERATURE).exp()
    }))
}
