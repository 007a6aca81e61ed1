//! The hard level's numbers, apart from the judge's in `models/`. They were set by judgement and
//! by matches: `workshop match` tries others.

/// Scales the doubt about a contest, so that the chances in an analysis come true.
pub(super) const DOUBT: f32 = 0.19;

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:literal;)*) => {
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
            /// The weight with this `name`.
            pub fn by_name(&mut self, name: &str) -> Option<&mut f32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

weights! {
    /// The gain, in cells, below which packing is worth more than fighting.
    least_gain = 0.6;
    /// In picking moves to judge: keeping the enemy from a gain, against gaining as much.
    denial = 0.5;
    /// The cells of territory worth giving up for one more side of contact.
    tidiness = 0.05;
    /// The lead that better packing is worth, as a share of the board.
    packing_edge = 0.017;
    /// The variance of a lead once the contest is over, for each cell of the board.
    luck = 0.64;
    /// The variance that the contest adds for each unit of it that is unsettled, times the board's side.
    risk = 0.6;
    /// How much winning counts against winning by much.
    boldness = 0.6;
    /// The change in the expected result that earns a move the whole budget.
    full_stake = 0.2;
    /// How far behind the best a move may be, as a share of the best's gain, and still be played out.
    window = 0.7;
    /// The most moves that the judge looks at.
    judged = 16.0;
    /// The most moves that are forecast, and played out.
    candidates = 8.0;
    /// With fewer playouts than this for each move, their noise would outweigh what they show.
    fewest_playouts = 8.0;
    /// What the judge's own opinion of a move counts for, beside the mean of its playouts.
    prior = 0.6;
    /// The same once the ownership network has had its say.
    forecast_prior = 1.2;
    /// The most moves of each side in a playout.
    rounds = 4.0;
    /// The moves that the judge chooses among in a playout.
    width = 2.0;

    /// Contact with my cell by a corner. Contact by a side counts 1.
    own_corner = 0.4;
    /// Contact with my cell two steps along a row or column.
    own_second = 0.1;
    /// Contact with my cell a knight's move away.
    own_knight = 0.05;
    /// Contact by a side with an edge, an obstacle or the enemy.
    foreign_side = 1.2;
    /// The same by a corner.
    foreign_corner = 0.5;
    /// The same two steps along a row or column.
    foreign_second = 0.15;
    /// The same a knight's move away.
    foreign_knight = 0.05;
    /// The pieces' worth of room left at which packing starts to play games out.
    endgame_pieces = 15.0;
}
