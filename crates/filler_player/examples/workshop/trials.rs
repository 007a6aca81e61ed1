//! Tests the analysis on fresh games between like players.
//!
//! `calibrate` sorts the stated chances into bins, and prints how often each came true. `plant`
//! puts one bad move in each game, and counts how often it is among that player's three worst.

use filler_player::{Analyst, Player, Settings, Verdict, Wrap};
use filler_rules::{Driver, Map, Pieces, Seat};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::flawed::retreat;

/// The players' effort. It is low, since the games only have to be sound.
const PLAYING_EFFORT: f64 = 0.1;
/// The lower end of each bin of the favourite's chance, in percent.
const BINS: [f32; 6] = [50.0, 55.0, 65.0, 75.0, 85.0, 95.0];

pub fn calibrate<'a>(table: &mut Table, maps: impl Iterator<Item = &'a Map>) {
    let mut bins = [(0, 0.0, 0.0); BINS.len()];
    for map in maps {
        let (turns, winner) = table.play(map, None);
        for (seat, verdict) in turns {
            let favourite = if verdict.chance < 0.5 {
                seat.other()
            } else {
                seat
            };
            let chance = 100.0 * verdict.chance.max(1.0 - verdict.chance);
            let (count, stated, won) = &mut bins[BINS.partition_point(|&low| low <= chance) - 1];
            *count += 1;
            *stated += f64::from(chance);
            *won += winner.map_or(50.0, |winner| 100.0 * f64::from(winner == favourite));
        }
    }
    println!("from  turns  stated  came true");
    for (low, (count, stated, won)) in BINS.into_iter().zip(bins) {
        let [stated, won] = [stated, won].map(|sum| sum / f64::from(count));
        println!("{low:3}% {count:6} {stated:6.1}% {won:9.1}%");
    }
}

pub fn plant<'a>(table: &mut Table, maps: impl Iterator<Item = &'a Map>) {
    let (mut planted, mut by_cost, mut by_chance) = (0, 0, 0);
    for map in maps {
        // The fight for ground is over by about this turn.
        let turn = table.rng.random_range(2..3 + map.size().area() / 10);
        let (turns, _) = table.play(map, Some(turn));
        let Some((culprit, bad)) = turns.get(turn) else {
            continue;
        };
        let is_among_worst = |badness: fn(&Verdict) -> (f32, f32)| {
            let own = turns.iter().filter(|(seat, _)| seat == culprit);
            own.filter(|(_, it)| badness(it) >= badness(bad)).count() <= 3
        };
        planted += 1;
        by_cost += usize::from(is_among_worst(|it| (it.cost, 0.0)));
        by_chance += usize::from(is_among_worst(|it| {
            ((100.0 * it.chance_lost).floor(), it.cost)
        }));
    }
    println!("of {planted}, found {by_cost} by cost and {by_chance} by the chance lost");
}

pub struct Table {
    /// The analyst's.
    effort: f64,
    rng: ChaCha8Rng,
}

impl Table {
    pub fn new(effort: f64, seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { effort, rng }
    }

    /// The verdict on each turn of a game, and its winner.
    fn play(&mut self, map: &Map, bad_turn: Option<usize>) -> (Vec<(Seat, Verdict)>, Option<Seat>) {
        let mut pieces = Pieces::new(map, self.rng.random::<u32>().into());
        let mut settings = |effort| Settings {
            effort,
            seed: self.rng.random(),
            watch_clock: false,
            ..Settings::default()
        };
        let mut players = Seat::ALL.map(|_| Player::new(settings(PLAYING_EFFORT)));
        let game = Driver::new(map.dialect().into(), map.board());
        let mut analyst = Analyst::new(game, settings(self.effort), Wrap::Answer)
            .expect("the map is small enough to analyse");
        let mut turns = Vec::new();
        while let Some(seat) = analyst.game().mover() {
            let (piece, board) = (pieces.deal(), analyst.game().board());
            players[seat.index()].set_dialect(map.dialect());
            let mut corner = players[seat.index()].choose(board, seat, &piece);
            if bad_turn == Some(turns.len()) {
                corner = retreat(board, seat, &piece);
            }
            turns.push((seat, analyst.play(&piece, corner.unwrap_or_default())));
        }
        (turns, analyst.game().winner())
    }
}
