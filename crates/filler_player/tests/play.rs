//! What every level promises, on boards of every shape, and what the analyst finds.

#[path = "../examples/workshop/flawed.rs"]
mod flawed;

use filler_player::{
    Analyst, Level, Player, Settings, Variety, Wrap, learn_judge, learn_ownership,
};
use filler_rules::wire::Dialect;
use filler_rules::{Board, Dealer, Driver, Edges, Map, Pieces, Protocol, Seat, seeded_words};
use formats::Game;
use formats::analysis::Habit;
use grid_core::{Piece, Point, Size};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn player(level: Level, effort: f64) -> Player {
    Player::new(Settings {
        level,
        effort,
        watch_clock: false,
        ..Settings::default()
    })
}

/// Tries the box's corner everywhere, as the referee would judge it.
fn has_legal_move(board: &Board, seat: Seat, piece: &Piece, edges: Edges) -> bool {
    let (size, overhang) = (board.size(), piece.size());
    let corners = Size::new(size.rows + overhang.rows, size.cols + overhang.cols).points();
    corners
        .map(|point| point - Point::new(overhang.rows as i32, overhang.cols as i32))
        .any(|corner| board.check(seat, piece, corner, edges).is_ok())
}

/// Each player's moves in a game of at most `turns` turns each. Each must find a move whenever one
/// is legal by `edges`, and never make another.
fn play_by(
    edges: Edges,
    board: Board,
    mut players: [Player; 2],
    seed: u128,
    turns: usize,
) -> [Vec<Point>; 2] {
    let (mut dealer, mut words) = (
        Dealer::new(Protocol::PLATEAU, board.size()).unwrap(),
        seeded_words(seed),
    );
    let mut moves = [Vec::new(), Vec::new()];
    Driver::new(Protocol::PLATEAU, board).play_out(
        |_| dealer.deal(&mut words),
        |board, seat, piece| {
            let made = Some(&mut moves[seat.index()]).filter(|made| made.len() < turns)?;
            let corner = players[seat.index()].choose(board, seat, piece);
            match corner {
                Some(corner) => assert_eq!(board.check(seat, piece, corner, edges), Ok(())),
                None => assert!(!has_legal_move(board, seat, piece, edges), "it gave up"),
            }
            made.extend(corner);
            corner
        },
    );
    moves
}

fn play(board: Board, players: [Player; 2], seed: u128, turns: usize) -> [Vec<Point>; 2] {
    play_by(Edges::Strict, board, players, seed, turns)
}

fn board(rows: &[Vec<u8>]) -> Board {
    Map::read(Protocol::PLATEAU, &rows.join(&b'\n'))
        .unwrap()
        .board()
}

/// An open board, with the players three cells in from opposite corners.
fn open_board(rows: usize, cols: usize) -> Board {
    let mut cells = vec![vec![b'.'; cols]; rows];
    (cells[3][3], cells[rows - 4][cols - 4]) = (b'O', b'X');
    board(&cells)
}

/// Sizes for every kind of board that the search uses, with cells of both players and obstacles.
fn odd_maps() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let sizes = [
        (1, 9),
        (7, 1),
        (2, 4),
        (5, 5),
        (15, 17),
        (16, 32),
        (17, 7),
        (3, 33),
        (32, 5),
        (33, 4),
        (4, 64),
        (3, 129),
    ];
    let cell = prop_oneof![30 => Just(b'.'), 5 => Just(b'#'), 1 => Just(b'O'), 1 => Just(b'X')];
    select(sizes.to_vec()).prop_flat_map(move |(rows, cols)| vec(vec(cell.clone(), cols), rows))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_level_moves_illegally_or_gives_up_early(
        mut rows in odd_maps(),
        other in select(vec![Level::Easy, Level::Medium, Level::Hard]),
        (wrap, edges) in select(vec![(Wrap::Answer, Edges::Strict), (Wrap::Always, Edges::Wrap)]),
        seed: u32,
    ) {
        rows[0][0] = b'O';
        *rows.last_mut().unwrap().last_mut().unwrap() = b'X';
        let players = [Level::Hard, other].map(|level| player(level, 0.01).with_wrap(wrap));
        play_by(edges, board(&rows), players, seed.into(), 300);
    }
}

#[test]
fn a_game_replays_exactly() {
    let game = || {
        play(
            open_board(15, 17),
            [Level::Hard; 2].map(|level| player(level, 0.05)),
            1,
            200,
        )
    };
    assert_eq!(game(), game());
}

#[test]
fn every_level_moves_on_the_largest_board() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let moves = play(
            open_board(1000, 1000),
            [level; 2].map(|level| player(level, 0.01)),
            1,
            1,
        );
        assert_eq!(moves.map(|moves| moves.len()), [1, 1]);
    }
}

#[test]
fn each_level_outscores_the_one_below() {
    for (better, worse) in [(Level::Hard, Level::Medium), (Level::Medium, Level::Easy)] {
        let mut totals = [0, 0];
        for seed in 0..20 {
            let seat = seed as usize % 2;
            let mut players = [player(better, 0.02), player(worse, 1.0)];
            players.rotate_left(seat);
            let moves = play(open_board(15, 17), players, seed, 200);
            totals[0] += moves[seat].len();
            totals[1] += moves[1 - seat].len();
        }
        assert!(
            totals[0] > totals[1] * 11 / 10,
            "{better:?} against {worse:?}: {totals:?}"
        );
    }
}

/// The cells that the hard level takes with `piece`, as player O.
fn cells_taken(picture: &str, piece: &str) -> Vec<Point> {
    let rows: Vec<Vec<u8>> = picture.split_whitespace().map(Vec::from).collect();
    let piece = Piece::from_picture(piece);
    let corner = player(Level::Hard, 0.1)
        .choose(&board(&rows), Seat::One, &piece)
        .unwrap();
    let cells = piece.cells().iter().map(|&cell| corner + cell);
    cells
        .filter(|cell| rows[cell.row as usize][cell.col as usize] == b'.')
        .collect()
}

#[test]
fn hard_closes_the_only_door_to_its_room() {
    let picture = "......OX.....
                   ......OX.....
                   .......X.....
                   ......OX.....
                   ......OX.....
                   ......OX.....";
    assert_eq!(cells_taken(picture, "* *"), [Point::new(2, 6)]);
}

#[test]
fn hard_finds_that_door_on_a_tall_board() {
    let picture = "...... ...... ...... OO.OOO XXXXXX ...... ...... ......";
    assert_eq!(cells_taken(picture, "**"), [Point::new(3, 2)]);
}

#[test]
fn hard_spends_a_small_piece_on_a_small_hole() {
    let picture = "OOOOOOOOOOOXX
                   O....OOOOOOXX
                   O....OOO.OOXX
                   O....OOOOOOXX
                   OOOOOOOOOOOXX";
    assert_eq!(cells_taken(picture, "**"), [Point::new(2, 8)]);
}

/// Whether O has a move at its second turn, on which only a wrap fits, once X has moved to `after`.
fn wraps_after(after: &str, mut player: Player) -> bool {
    let domino = Piece::from_picture("**");
    let [_, second] = ["O###. ...X. #....", after].map(|picture| {
        let rows: Vec<Vec<u8>> = picture.split(' ').map(Vec::from).collect();
        player.choose(&board(&rows), Seat::One, &domino)
    });
    second == Some(Point::new(0, -1))
}

#[test]
fn it_wraps_in_answer_only_once_the_enemy_has() {
    let (flat, wrapped) = ("O###. ...X. #..XX", "O###. X..XX #....");
    let with = |wrap| player(Level::Hard, 0.01).with_wrap(wrap);
    assert!(!wraps_after(flat, with(Wrap::Answer)));
    assert!(wraps_after(wrapped, with(Wrap::Answer)));
    assert!(!wraps_after(wrapped, with(Wrap::Never)));
    assert!(wraps_after(flat, with(Wrap::Always)));

    let mut at_01_edu = with(Wrap::Always);
    at_01_edu.set_dialect(Dialect::Anfield);
    assert!(!wraps_after(wrapped, at_01_edu));
}

#[test]
fn every_level_places_a_giant_piece() {
    let (board, frame) = (open_board(1000, 1000), Size::new(500, 500));
    let solid = Piece::new(frame, frame.points());
    let chequered = Piece::new(
        frame,
        frame.points().filter(|at| (at.row + at.col) % 2 == 0),
    );
    for piece in [solid, chequered].into_iter().flatten() {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let corner = player(level, 1.0)
                .choose(&board, Seat::One, &piece)
                .unwrap();
            assert_eq!(
                board.check(Seat::One, &piece, corner, Edges::Strict),
                Ok(())
            );
        }
    }
}

#[test]
fn training_repeats_from_a_seed() {
    let board = open_board(11, 12);
    let train = |seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        learn_judge(Protocol::PLATEAU, &board, Variety::FOR_ANY_MAP, 32, rng).unwrap()
    };
    assert!(train(1) == train(1) && train(1) != train(2));
}

#[test]
fn the_ownership_network_repeats_from_a_seed() {
    let maps = [Map::read(Protocol::PLATEAU, b"O.....\n......\n......\n.....X\n").unwrap()];
    let train = |steps| learn_ownership(&maps, steps, &mut ChaCha8Rng::seed_from_u64(1));
    let trained = train(2);
    assert!(trained == train(2) && trained != train(0));
}

/// What each habit cost a bot with the `planted` one, over a few games on map00.
fn costs_by_habit(planted: Option<Habit>) -> [f32; 4] {
    let map = Map::read(
        Protocol::PLATEAU,
        Game::Filler.map("map00").unwrap().as_bytes(),
    )
    .unwrap();
    let mut costs = [0.0; 4];
    for (seed, seat) in (0..4).zip(Seat::ALL.into_iter().cycle()) {
        let settings = Settings {
            effort: 0.0,
            ..Settings::default()
        };
        let game = Driver::new(Protocol::PLATEAU, map.board());
        let mut analyst = Analyst::new(game, settings, Wrap::Answer).unwrap();
        let (mut pieces, mut bots) = (
            Pieces::new(&map, seed),
            [planted, None].map(flawed::Bot::new),
        );
        while let Some(mover) = analyst.game().mover() {
            let piece = pieces.deal();
            let corner =
                bots[usize::from(mover != seat)].choose(analyst.game().board(), mover, &piece);
            let verdict = analyst.play(&piece, corner.unwrap_or_default());
            assert!(
                (0.0..=1.001 - verdict.chance).contains(&verdict.chance_lost),
                "{verdict:?}"
            );
            if let Some(habit) = verdict.habit.filter(|_| mover == seat) {
                costs[habit as usize] += verdict.cost;
            }
        }
    }
    costs
}

#[test]
fn a_planted_habit_is_found_and_a_sound_bot_is_cleared() {
    let sound = costs_by_habit(None);
    for habit in Habit::ALL {
        let costs = costs_by_habit(Some(habit));
        let cost = costs[habit as usize];
        assert!(
            cost > 3.0 * sound[habit as usize],
            "{habit:?}: {costs:?} against {sound:?}"
        );
        assert!(
            costs.iter().all(|&other| other <= cost),
            "{habit:?}: {costs:?}"
        );
    }
}
