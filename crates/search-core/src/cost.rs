//! Costs that add up without wrapping.

use std::cmp::Ordering;

/// A cost of moves and paths. Every primitive integer and float is one.
///
/// A path whose cost overflows is dropped. If no goal is then found, the search fails with
/// [`CostError::Overflow`] rather than claim that there is none.
pub trait Cost: Copy {
    /// The cost of the empty path.
    const ZERO: Self;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// A total order on the values that are [valid](Self::is_valid).
    fn compare(self, other: Self) -> Ordering;

    /// Whether this is a number, and zero or more.
    fn is_valid(self) -> bool;

    /// The nearest `f64`, for observers.
    fn to_f64(self) -> f64;
}

/// Why the costs of a problem allow no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CostError {
    /// A cost or an estimate was negative or NaN.
    #[error("a cost or an estimate is negative or not a number")]
    Invalid,
    /// No goal was found, but some paths were dropped because their cost overflowed.
    #[error("no goal was found, but the cost of a path overflowed: use a wider cost type")]
    Overflow,
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn compare(self, other: Self) -> Ordering {
                self.cmp(&other)
            }

            #[inline]
            fn is_valid(self) -> bool {
                self >= Self::ZERO
            }

            #[inline]
            #[allow(clippy::cast_lossless, reason = "only some of the types convert losslessly")]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn compare(self, other: Self) -> Ordering {
                self.partial_cmp(&other).unwrap_or(Ordering::Equal)
            }

            #[inline]
            fn is_valid(self) -> bool {
                self >= 0.0
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
float_costs!(f32 f64);

/// A cost with the order of [`Cost::compare`], for heaps and sorting.
#[derive(Clone, Copy)]
pub(crate) struct Ordered<C>(pub(crate) C);

impl<C: Cost> Ord for Ordered<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.compare(other.0)
    }
}

impl<C: Cost> PartialOrd for Ordered<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Ordered<C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Ordered<C> {}

/// Adds costs for one search, and remembers whether a path had to be dropped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Adder {
    overflowed: bool,
}

impl Adder {
    /// Extends a path by a cost that the problem gave. `None` means that the path is dropped.
    #[inline]
    pub(crate) fn add<C: Cost>(&mut self, path: C, step: C) -> Result<Option<C>, CostError> {
        if !step.is_valid() {
            return Err(CostError::Invalid);
        }
        let sum = path.checked_add(step);
        if sum.is_none() {
            self.overflowed = true;
        }
        Ok(sum)
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.overflowed |= other.overflowed;
    }

    /// Fails if "no goal was found" would not prove that there is none.
    pub(crate) fn check_nothing_dropped(self) -> Result<(), CostError> {
        if self.overflowed { Err(CostError::Overflow) } else { Ok(()) }
    }
}
