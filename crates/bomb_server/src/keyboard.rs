//! The commands of the person at the keyboard.

use std::collections::VecDeque;

use bomb_rules::Command;

/// Keys pressed since the last tick. As for a bot, a move replaces the move before it. But fingers
/// are faster than ticks, so a bomb and the step away from it are both kept, and run in turn.
#[derive(Default)]
pub(crate) struct Keyboard(VecDeque<Command>);

impl Keyboard {
    pub(crate) fn press(&mut self, command: Command) {
        if command != Command::Bomb {
            if self.0.back() != Some(&Command::Bomb) {
                self.0.pop_back();
            }
        } else if self.0.contains(&Command::Bomb) {
            return;
        }
        self.0.push_back(command);
    }

    pub(crate) fn take_command(&mut self) -> Command {
        self.0.pop_front().unwrap_or_default()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use bomb_rules::Command::{Bomb, Move, Wait};
    use grid_core::Direction::{Left, Up};

    use super::*;

    #[test]
    fn a_held_key_does_not_pile_up_and_a_bomb_is_never_lost() {
        let mut keyboard = Keyboard::default();
        for command in [Move(Up), Move(Up), Bomb, Bomb, Move(Up), Move(Left), Bomb] {
            keyboard.press(command);
        }
        let ticks = [(); 4].map(|()| keyboard.take_command());
        assert_eq!(ticks, [Move(Up), Bomb, Move(Left), Wait]);
    }
}
