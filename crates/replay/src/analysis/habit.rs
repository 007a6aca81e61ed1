//! The words for each habit.

use formats::analysis::Habit;

/// What a move with this habit did.
pub(super) fn deed(habit: Habit) -> &'static str {
    match habit {
        Habit::LateForMiddle => "went for the middle too late",
        Habit::OpenWall => "left a wall open",
        Habit::SafeGround => "filled ground that was already safe",
        Habit::WastedRoom => "wasted room",
    }
}

/// What a bot should do instead.
pub(super) fn cure(habit: Habit) -> &'static str {
    match habit {
        Habit::LateForMiddle => {
            "Until you meet the enemy, play the move that gets nearest to the middle."
        }
        Habit::OpenWall => {
            "Run your wall right up to the edge, and close a gap before the enemy gets through."
        }
        Habit::SafeGround => {
            "While any move wins or defends a cell, play that. Your own ground can wait."
        }
        Habit::WastedRoom => {
            "In your own ground, play the move that touches the most taken cells and edges."
        }
    }
}
