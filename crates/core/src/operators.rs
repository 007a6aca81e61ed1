//! The set operators, written once for every board.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// Intersection (`&`), union (`|`), symmetric difference (`^`) and difference (`-`), each with
/// its assigning form.
pub trait SetOperators<Rhs>:
    Sized
    + BitAnd<Rhs, Output = Self>
    + BitOr<Rhs, Output = Self>
    + BitXor<Rhs, Output = Self>
    + Sub<Rhs, Output = Self>
    + BitAndAssign<Rhs>
    + BitOrAssign<Rhs>
    + BitXorAssign<Rhs>
    + SubAssign<Rhs>
{
}

/// Implements [`SetOperators`], by value and by reference, for a board that has the method
/// `combine(&mut self, other: &Self, impl Fn(Word, Word) -> Word)`.
#[macro_export]
macro_rules! set_operators {
    ([$($generics:tt)*] $board:ty) => {
        $crate::set_operators!([$($generics)*] $board, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        $crate::set_operators!([$($generics)*] $board, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        $crate::set_operators!([$($generics)*] $board, BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
        $crate::set_operators!([$($generics)*] $board, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
        impl<$($generics)*> $crate::SetOperators<$board> for $board {}
        impl<$($generics)*> $crate::SetOperators<&$board> for $board {}
    };
    ([$($generics:tt)*] $board:ty, $op:ident::$method:ident, $assign:ident::$assign_method:ident, $on_words:expr) => {
        impl<$($generics)*> std::ops::$assign<&$board> for $board {
            #[inline(always)]
            fn $assign_method(&mut self, other: &$board) {
                self.combine(other, $on_words);
            }
        }

        impl<$($generics)*> std::ops::$assign for $board {
            #[inline(always)]
            fn $assign_method(&mut self, other: $board) {
                self.combine(&other, $on_words);
            }
        }

        impl<$($generics)*> std::ops::$op<&$board> for $board {
            type Output = $board;

            #[inline(always)]
            fn $method(mut self, other: &$board) -> $board {
                self.combine(other, $on_words);
                self
            }
        }

        impl<$($generics)*> std::ops::$op for $board {
            type Output = $board;

            #[inline(always)]
            fn $method(self, other: $board) -> $board {
                std::ops::$op::$method(self, &other)
            }
        }

        impl<$($generics)*> std::ops::$op for &$board {
            type Output = $board;

            #[inline(always)]
            fn $method(self, other: &$board) -> $board {
                std::ops::$op::$method(Clone::clone(self), other)
            }
        }
    };
}
