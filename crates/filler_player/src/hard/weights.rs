//! Every number that was fitted from games. `examples/tune.rs` fits them.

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
    /// How far distances follow the pieces' mean height and width, from 0 (not at all) to 1.
    stretch = 0.5, step 0.2;
    /// The length of a diagonal step, where a straight one is 1.
    diagonal = 1.4, step 0.12;
    /// The lead in distance, in probe spacings, at which a cell counts wholly for one side.
    certain_lead = 1.0, step 0.3;
    /// How much less a lead counts for each cell of distance.
    fade = 0.0, step 0.03;
    /// The share of the best gain that makes a cell part of the front.
    front_share = 0.15, step 0.05;
    /// The gain, in cells, below which nothing is worth fighting for.
    least_gain = 0.6, step 0.3;
    /// In ranking moves to play out: taking a cell that the enemy wants, against gaining as much.
    denial = 0.3, step 0.15;
    /// The number of moves played out.
    candidates = 12.0, step 4.0;
    /// The moves in a playout of the contest, both sides counted.
    plies = 1.0, step 4.0;
    /// The lead that is worth about three wins in four, in square roots of the contested area.
    safe_lead = 1.0, step 0.3;
    /// The cells of territory worth giving up for one more side of contact.
    tidiness = 0.05, step 0.03;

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
    /// How far contact follows the pieces' mean height and width.
    contact_stretch = 0.0, step 0.2;
    /// The pieces' worth of room left at which packing starts to play games out.
    endgame_pieces = 25.0, step 8.0;
}
