//! Sets of small numbers in a fixed number of words, which are copied and hashed without allocating.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of numbers below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bits<const W: usize>([u64; W]);

/// The size of the widest [`Bits`].
pub(super) const MAX_BITS: usize = 64 * 64;

/// Evaluates an expression with a constant `W` that is wide enough for `count` numbers.
macro_rules! with_width {
    ($count:expr, $width:ident => $body:expr) => {
        $crate::solve::bits::with_width!($count, $width => $body, [1 2 4 16 32 64])
    };
    ($count:expr, $width:ident => $body:expr, [$($words:literal)*]) => {
        match $count {
            $(count if count <= 64 * $words => {
                const $width: usize = $words;
                $body
            })*
            count => unreachable!("{count} is past the limit that the caller tests"),
        }
    };
}
pub(super) use with_width;

impl<const W: usize> Bits<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    #[inline]
    pub(super) fn only(member: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(member);
        set
    }

    #[inline]
    pub(super) fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub(super) fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    /// The members from `8 * index` on, as eight bits.
    #[inline]
    pub(super) fn byte(&self, index: usize) -> usize {
        usize::from((self.0[index / 8] >> (index % 8 * 8)) as u8)
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(super) fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is exactly one member.
    #[inline]
    pub(super) fn is_single(&self) -> bool {
        !self.is_empty() && self.without_first().is_empty()
    }

    #[inline]
    pub(super) fn without_first(mut self) -> Self {
        let mut is_due = true;
        for word in &mut self.0 {
            let was_empty = *word == 0;
            *word &= word.wrapping_sub(u64::from(is_due));
            is_due &= was_empty;
        }
        self
    }

    #[inline]
    pub(super) fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    /// The members, in rising order.
    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = self.0[index];
            self.0[index] = word & (word - 1);
            Some(index * 64 + word.trailing_zeros() as usize)
        })
    }
}

impl<const W: usize> std::hash::Hash for Bits<W> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        // The hasher only multiplies, so high bits are folded in where they reach the whole hash.
        self.0.iter().for_each(|&word| state.write_u64(word ^ word >> 32));
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

macro_rules! operator {
    ($name:ident $method:ident, $assign:ident $assign_method:ident, $word:expr) => {
        impl<const W: usize> $assign for Bits<W> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                for index in 0..W {
                    self.0[index] = $word(self.0[index], other.0[index]);
                }
            }
        }

        impl<const W: usize> $name for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
operator!(Sub sub, SubAssign sub_assign, |own: u64, other: u64| own & !other);
