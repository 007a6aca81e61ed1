//! Tests the analysis on fresh games between like players.
//!
//! `calibrate` sorts the stated chances into bins, and prints how often each came true. `plant`
//! puts one bad move in each game, and counts how often it is among that player's three worst.

use std::error::Error;
use std::{env, fs};

use filler_player::{Analyst, Level, Player, Settings, Verdict, Wrap};
use filler_rules::{Board, Driver, Map, Pieces, Protocol, Seat};
use grid_core::{Bitboard, Piece, Point};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const USAGE: &str = "usage: judge calibrate|plant medium|hard GAMES SEED EFFORT MAP...";
/// The hard players' effort. It is low, since the games only have to be sound.
const PLAYING_EFFORT: f64 = 0.02;
/// The lower end of each bin of the favourite's chance, in percent.
const BINS: [f32; 6] = [50.0, 55.0, 65.0, 75.0, 85.0, 95.0];

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [trial, level, games, seed, effort, paths @ ..] = &args[..] else {
        return Err(USAGE.into());
    };
    let mut maps = Vec::new();
    for path in paths {
        let text = fs::read(path)?;
        maps.push(
            Map::read(Protocol::Anfield, &text).or_else(|_| Map::read(Protocol::PLATEAU, &text))?,
        );
    }
    let mut table = Table {
        level: match level.as_str() {
            "medium" => Level::Medium,
            "hard" => Level::Hard,
            _ => return Err(USAGE.into()),
        },
        effort: effort.parse()?,
        rng: ChaCha8Rng::seed_from_u64(seed.parse()?),
    };
    let maps = maps.iter().cycle().take(games.parse()?);
    match trial.as_str() {
        "calibrate" => calibrate(&mut table, maps),
        "plant" => plant(&mut table, maps),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn calibrate<'a>(table: &mut Table, maps: impl Iterator<Item = &'a Map>) {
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

fn plant<'a>(table: &mut Table, maps: impl Iterator<Item = &'a Map>) {
    let (mut planted, mut found) = (0, 0);
    for map in maps {
        // The fight for ground is over by about this turn.
        let turn = table.rng.random_range(2..3 + map.size().area() / 10);
        let (turns, _) = table.play(map, Some(turn));
        let Some((culprit, bad)) = turns.get(turn) else {
            continue;
        };
        let as_bad =
            |(seat, verdict): &&(Seat, Verdict)| seat == culprit && verdict.cost >= bad.cost;
        planted += 1;
        found += usize::from(turns.iter().filter(as_bad).count() <= 3);
    }
    println!("found {found} of {planted}");
}

struct Table {
    level: Level,
    /// The analyst's.
    effort: f64,
    rng: ChaCha8Rng,
}

impl Table {
    /// The verdict on each turn of a game, and its winner.
    fn play(&mut self, map: &Map, bad_turn: Option<usize>) -> (Vec<(Seat, Verdict)>, Option<Seat>) {
        let mut pieces = Pieces::new(map, self.rng.random::<u32>().into());
        let mut settings = |effort| Settings {
            level: self.level,
            effort,
            seed: self.rng.random(),
            watch_clock: false,
            ..Settings::default()
        };
        let effort = if self.level == Level::Hard {
            PLAYING_EFFORT
        } else {
            1.0
        };
        let mut players = Seat::ALL.map(|_| Player::new(settings(effort)));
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

/// The move farthest from the enemy, which is bad by a measure that owes nothing to the judge.
fn retreat(board: &Board, seat: Seat, piece: &Piece) -> Option<Point> {
    let distance = |&corner: &Point| {
        let enemy = board.cells(seat.other()).points();
        let steps = enemy
            .flat_map(|cell| (piece.cells().iter()).map(move |&star| cell.steps_to(corner + star)));
        steps.min()
    };
    board
        .legal_moves(seat, piece)
        .into_iter()
        .max_by_key(distance)
}
