//! The hard level's numbers, apart from the judge's in `models/`. They were set by judgement and
//! by matches, and `examples/tune.rs` searches for better ones.

/// Scales the doubt about a contest, so that the chances in an analysis come true.
pub(super) const DOUBT: f32 = 0.44;

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// The hard level's numbers.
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
    packing_edge = 0.1, step 0.1;
    /// How much winning counts against winning by much.
    boldness = 1.5, step 0.4;
    /// The change in the expected result that earns a move the whole budget.
    full_stake = 0.2, step 0.05;
    /// How far behind the best a move may be, as a share of the best's gain, and still be played out.
    window = 0.7, step 0.2;
    /// The most moves played out.
    candidates = 8.0, step 2.0;
    /// The most moves of each side in a playout.
    rounds = 4.0, step 1.0;
    /// The moves that the judge chooses among in a playout.
    width = 3.0, step 1.0;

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
    endgame_pieces = 15.0, step 5.0;
}
