//! Every number that was fitted from games. `examples/tune.rs` fits them.

use super::features::Features;

/// The worth of each feature.
#[rustfmt::skip]
pub(super) const FEATURE_WEIGHTS: Features = [
    0.03, 0.06, 0.10, -0.06, -0.07, -0.10, 0.66,
    0.04, 0.07, 0.12, -0.05, -0.06, -0.12, 0.50,
    0.04, 0.05, 0.04, -0.12, -0.08, -0.06, 0.58,
    0.00, 0.07, 0.06, -0.04, -0.10, -0.10, 0.64,
    0.70, -0.03, 0.15, -0.07,
];

/// The same beside the network.
#[rustfmt::skip]
pub(super) const SMALL_BOARD_FEATURE_WEIGHTS: Features = [
    0.053, 0.085, 0.102, -0.048, -0.067, -0.092, 0.550,
    0.028, 0.016, 0.051, -0.030, -0.061, -0.074, 0.116,
    0.211, 0.182, 0.159, -0.235, -0.163, -0.087, 0.638,
    0.043, 0.149, 0.211, -0.129, -0.185, -0.211, 1.058,
    0.742, -0.047, 0.166, -0.086,
];

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// The hard level's fitted numbers.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Weights {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Default for Weights {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Weights {
            /// Each weight's name, its value, and a change that is large enough to alter play.
            pub fn tunable(&mut self) -> Vec<(&'static str, &mut f32, f32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

weights! {
    /// The gain, in cells, below which packing is worth more than fighting.
    least_gain = 0.6, step 0.3;
    /// In picking moves to judge: keeping the enemy from a gain, against gaining as much.
    denial = 0.5, step 0.2;
    /// The cells of territory worth giving up for one more side of contact.
    tidiness = 0.05, step 0.03;
    /// The lead that better packing is worth.
    packing_edge = 0.15, step 0.1;
    /// How much winning counts against winning by much.
    boldness = 1.5, step 0.4;
    /// The change in the expected result that earns a move the whole budget.
    full_stake = 0.2, step 0.05;
    /// How far behind the best a move may be, as a share of the best's gain, and still be played out.
    window = 0.7, step 0.2;
    /// The most moves played out.
    candidates = 8.0, step 2.0;
    /// The moves of each side in a playout.
    rounds = 3.0, step 1.0;
    /// The moves that the judge chooses among for me in a playout.
    width = 3.0, step 1.0;
    /// The same for the enemy.
    their_width = 1.0, step 1.0;

    /// Contact with my cell by a corner. Contact by a side counts 1.
    own_corner = 0.4, step 0.12;
    /// Contact with my cell two steps along a row or column.
    own_second = 0.1, step 0.08;
    /// Contact with my cell a knight's move away.
    own_knight = 0.05, step 0.05;
    /// Contact by a side with an edge, an obstacle or the enemy.
    foreign_side = 1.2, step 0.15;
    /// The same by a corner.
    foreign_corner = 0.5, step 0.12;
    /// The same two steps along a row or column.
    foreign_second = 0.15, step 0.08;
    /// The same a knight's move away.
    foreign_knight = 0.05, step 0.05;
    /// The pieces' worth of room left at which packing starts to play games out.
    endgame_pieces = 25.0, step 8.0;
}
