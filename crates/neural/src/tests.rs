use std::collections::BTreeMap;

use fearless_simd::Fallback;

use crate::forward::{CEILING, CONTEXT_SCALE, squashed};
use crate::vector::{CHANNELS, Vector};
use crate::{Network, Picture, Place, Shape, States};

const SHAPE: Shape = Shape {
    inputs: 5,
    contexts: 2,
    passes: 5,
};
const SIZE: [usize; 2] = [5, 7];

fn network() -> Network {
    let mut count = 0_u64;
    Network::from_fn(SHAPE, |place| {
        count += 1;
        let spread = (count * count * 7919 % 1009) as f32 / 1009.0 - 0.45;
        spread * if place == Place::Hidden { 0.15 } else { 0.4 }
    })
}

fn inputs_of([row, col]: [usize; 2]) -> [usize; 2] {
    [(row + 2 * col) % 3, 3 + row * col % 2]
}

/// A region with gaps in it, and lines that fill no whole number of blocks.
fn picture() -> Picture {
    let cells = (0..SIZE[0]).flat_map(|row| (0..SIZE[1]).map(move |col| [row, col]));
    let mut picture = Picture::default();
    picture.reset(SIZE, cells.filter(|[row, col]| (row * 3 + col) % 5 != 0));
    for (rank, cell) in picture.cells().to_vec().into_iter().enumerate() {
        for input in inputs_of(cell) {
            picture.add_input(rank, input);
        }
    }
    picture.add_context(1);
    picture
}

/// Each cell's sum before it is squashed, worked out one number at a time.
fn plain_sums(network: &Network, cells: &[[usize; 2]]) -> Vec<f64> {
    let wide = |vector: &Vector| vector.0.map(f64::from);
    let place = |&[row, col]: &[usize; 2]| [row as i32, col as i32];
    let mut states = BTreeMap::new();
    for cell in cells {
        let [a, b] = inputs_of(*cell).map(|input| wide(&network.inputs[input]));
        states.insert(
            place(cell),
            std::array::from_fn(|channel| a[channel] + b[channel]),
        );
    }
    for (pass, [down, right]) in network
        .passes
        .iter()
        .zip([[1, 0], [0, 1], [-1, 0], [0, -1]].repeat(2))
    {
        let mut order = Vec::from_iter(cells.iter().map(place));
        order.sort_by_key(|[row, col]| row * down + col * right);
        for [row, col] in order {
            let before = |side: i32| {
                [
                    row - down + side * right * right,
                    col - right + side * down * down,
                ]
            };
            let mut state: [f64; CHANNELS] = states[&[row, col]];
            for (tap, matrix) in [before(-1), before(0), before(1), [row, col]]
                .iter()
                .zip(&pass.taps)
            {
                for (value, weights) in states.get(tap).into_iter().flatten().zip(matrix) {
                    (state.iter_mut().zip(wide(weights)))
                        .for_each(|(sum, weight)| *sum += value * weight);
                }
            }
            for (sum, bias) in state.iter_mut().zip(wide(&pass.biases[1])) {
                *sum = (*sum + bias * f64::from(CONTEXT_SCALE)).clamp(0.0, CEILING.into());
            }
            states.insert([row, col], state);
        }
    }
    let sum = |cell| {
        (states[&place(cell)].iter().zip(wide(&network.output)))
            .map(|(a, b)| a * b)
            .sum()
    };
    cells.iter().map(sum).collect()
}

#[test]
fn the_values_are_those_of_plain_loops_and_the_same_on_every_processor() {
    let (network, picture) = (network(), picture());
    let (mut fast, mut portable) = (States::default(), States::default());
    network.activate(&picture, &mut fast);
    network.activate_with(Fallback::new(), &picture, &mut portable);
    assert_eq!(fast.values(), portable.values());
    assert!(
        fast.values()
            .iter()
            .any(|value| (0.05..0.9).contains(&value.abs()))
    );
    for (value, sum) in fast
        .values()
        .iter()
        .zip(plain_sums(&network, picture.cells()))
    {
        assert!(
            (value - squashed(sum as f32)).abs() < 1e-4,
            "{value} for {sum}"
        );
    }
}

#[test]
fn the_gradient_is_what_nudging_a_weight_shows() {
    const NUDGE: f32 = 1e-5;
    let (network, picture) = (network(), picture());
    let slopes = Vec::from_iter((0..picture.cells().len()).map(|rank| rank as f32 % 4.0 - 1.0));
    let (mut states, mut gradient) = (States::default(), Network::zero(SHAPE));
    network.activate(&picture, &mut states);
    network.backpropagate(&picture, &states, &slopes, &mut gradient);
    let loss = |network: &Network| -> f64 {
        let sums = plain_sums(network, picture.cells()).into_iter();
        sums.zip(&slopes)
            .map(|(sum, &slope)| sum * f64::from(slope))
            .sum()
    };
    let before = loss(&network);
    for (index, &mut slope) in gradient.rows().flatten().enumerate().step_by(79) {
        let mut nudged = network.clone();
        *nudged.rows().flatten().nth(index).unwrap() += NUDGE;
        let seen = ((loss(&nudged) - before) / f64::from(NUDGE)) as f32;
        assert!(
            (slope - seen).abs() < 0.01 * (seen.abs() + 0.1),
            "weight {index}: {slope} for {seen}"
        );
    }
}

#[test]
fn a_file_gives_back_only_a_network_of_its_shape() {
    let file = network().into_bytes();
    let read = Network::from_bytes(SHAPE, &file).unwrap();
    assert_eq!(read.into_bytes(), file);
    assert_eq!(
        Network::from_bytes(Shape { passes: 4, ..SHAPE }, &file),
        None
    );
    assert_eq!(Network::from_bytes(SHAPE, &file[..file.len() - 1]), None);
}
