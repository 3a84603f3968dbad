//! The numbers that shape the search. Depths are in plies, and values in points.

use super::cache::Outlook;

/// A leaf looks for a win by this many fours.
pub(super) const LEAF_FOURS: u32 = 6;
/// A win or a loss is stored as if it had been searched this much deeper.
pub(super) const DECIDED_DEPTH: f32 = 4.0;
/// From this depth on, the table's move is searched one ply deeper if all others fall short of its
/// score by [`Tuning::singular_margin`].
pub(super) const SINGULAR_DEPTH: f32 = 7.0;

/// Each line is a number's name, its value, its range, and a change that is just felt in play.
macro_rules! numbers {
    ($($name:ident = $value:literal, $least:literal..=$most:literal, $step:literal;)*) => {
        /// The numbers that can be tuned by play.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($name: f32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Tuning {
            pub(crate) fn numbers(&mut self) -> Vec<Number<'_>> {
                vec![$(Number {
                    name: stringify!($name),
                    value: &mut self.$name,
                    range: $least..=$most,
                    step: $step,
                },)*]
            }
        }
    };
}

/// One of the numbers of a [`Tuning`].
pub(crate) struct Number<'a> {
    pub(crate) name: &'static str,
    pub(crate) value: &'a mut f32,
    /// Within this, every search comes to an end.
    pub(crate) range: std::ops::RangeInclusive<f32>,
    pub(crate) step: f32,
}

numbers! {
    aspiration = 20.0, 4.0..=200.0, 8.0;
    block_extension = 0.31, 0.0..=0.4, 0.1;
    three_extension = 0.4, 0.0..=0.55, 0.15;
    three_horizon = 0.29, 0.0..=0.45, 0.15;
    singular_per_ply = 3.4, 0.5..=20.0, 1.0;
    razor_depth = 2.4, 0.0..=10.0, 0.8;
    razor_margin = 53.0, 0.0..=500.0, 25.0;
    razor_per_ply = 47.0, 0.0..=300.0, 15.0;
    razor_by_rise = 0.99, 0.0..=5.0, 0.4;
    futility_per_ply = 5.0, 0.0..=300.0, 15.0;
    futility_by_fall = 0.82, 0.0..=5.0, 0.3;
    futility_improving = 1.5, 0.0..=3.0, 0.35;
    futility_against_three = 82.0, 0.0..=500.0, 30.0;
    reduction_by_shortfall = 0.0012, 0.0..=0.02, 0.001;
    unknown_reduction = 0.54, 0.0..=2.0, 0.3;
    late_count = 1.6, 1.0..=20.0, 0.8;
    late_count_per_ply = 1.3, 0.0..=5.0, 0.3;
    late_count_share = 0.41, 0.2..=1.0, 0.12;
    late_gap = 258.0, 50.0..=1000.0, 50.0;
    late_gap_per_ply = 74.0, 0.0..=300.0, 15.0;
    reduction_by_count = 0.24, 0.0..=2.0, 0.12;
    reduction_by_gap = 0.003, 0.0..=0.03, 0.0015;
    reduction_by_gap_and_depth = 0.0003, 0.0..=0.01, 0.0008;
    principal_relief = 1.0, 0.0..=3.0, 0.3;
    cut_reduction = 0.29, 0.0..=3.0, 0.3;
    history_weight = 1.1, 0.0..=4.0, 0.3;
    countermove_bonus = 120.0, 0.0..=400.0, 35.0;
}

impl Tuning {
    /// The aspiration window of a new depth is this wide on each side of the last score.
    pub(super) fn aspiration(&self) -> i32 {
        self.aspiration as i32
    }

    /// The block of a four gives depth back, so that forcing lines are followed further.
    #[inline]
    pub(super) fn after_block(&self, depth: f32) -> f32 {
        if depth > 0.0 { depth + self.block_extension } else { depth }
    }

    /// So does the answer to an open three, for which there is little choice.
    #[inline]
    pub(super) fn against_three(&self, depth: f32) -> f32 {
        depth + self.three_extension
    }

    /// Whether a node has no depth left. One that faces an open three has a little more.
    #[inline]
    pub(super) fn is_leaf(&self, depth: f32, faces_three: bool) -> bool {
        depth + self.three_horizon * f32::from(faces_three) <= 0.0
    }

    #[inline]
    pub(super) fn singular_margin(&self, depth: f32) -> i32 {
        (self.singular_per_ply * depth) as i32
    }

    /// Razoring: whether a node whose static value is `shortfall` below alpha is worth only a look
    /// for fours.
    #[inline]
    pub(super) fn is_razored(&self, shortfall: i32, depth: f32, rise: i32) -> bool {
        let per_ply = self.razor_per_ply + self.razor_by_rise * rise as f32;
        depth < self.razor_depth && shortfall > (self.razor_margin + per_ply * depth) as i32
    }

    /// Reverse futility pruning: whether a node whose static value is `surplus` above beta needs no
    /// search.
    #[inline]
    pub(super) fn is_futile(
        &self,
        surplus: i32,
        depth: f32,
        is_improving: bool,
        Outlook { estimate, faces_three }: Outlook,
    ) -> bool {
        let per_ply = self.futility_per_ply + self.futility_by_fall * estimate.fall as f32;
        let plies = (depth - self.futility_improving * f32::from(is_improving)).max(0.0);
        let margin = per_ply * plies + self.futility_against_three * f32::from(faces_three);
        surplus >= if self.is_leaf(depth, faces_three) { 0 } else { margin as i32 }
    }

    /// The depth for a node that seems `shortfall` below beta. The further off it is, the less likely
    /// a deeper search is to change the outcome.
    #[inline]
    pub(super) fn reduced_below_beta(&self, depth: f32, shortfall: i32) -> f32 {
        let rate = self.reduction_by_shortfall * log(depth as usize + 1);
        depth - (rate * shortfall.max(0) as f32).min(depth / 2.0)
    }

    /// The depth for a node that the transposition table has no move for, and so was of no interest
    /// before.
    #[inline]
    pub(super) fn internal_iterative_reduction(&self, depth: f32) -> f32 {
        if depth > 4.0 { depth - self.unknown_reduction } else { depth }
    }

    /// Late move pruning: how many moves a node tries, and how far in priority they may be below the
    /// first.
    #[inline]
    pub(super) fn late_move_limits(&self, depth: f32, is_improving: bool) -> (f32, f32) {
        let count = self.late_count + self.late_count_per_ply * depth * (1.0 + 0.1 * depth);
        let count = if is_improving { count } else { count * self.late_count_share };
        (count, self.late_gap + self.late_gap_per_ply * depth)
    }

    /// The depth that the `count`th move is first searched without, if it is `gap` in priority below
    /// the first.
    #[inline]
    pub(super) fn late_move_reduction(&self, depth: f32, count: usize, gap: f32) -> f32 {
        let by_depth = log(count) * self.reduction_by_count + gap * self.reduction_by_gap_and_depth;
        log(depth as usize) * by_depth + gap * self.reduction_by_gap
    }

    /// What is added to that below the root.
    #[inline]
    pub(super) fn node_type_reduction(&self, is_principal: bool, expects_cut: bool) -> f32 {
        if is_principal {
            -self.principal_relief
        } else {
            self.cut_reduction * f32::from(expects_cut)
        }
    }

    /// How much of its history counts in a move's priority, in 256ths, and what a countermove adds.
    pub(super) fn history(&self) -> (i32, i32) {
        ((256.0 * self.history_weight) as i32, self.countermove_bonus as i32)
    }
}

/// How far below the likeliest of `count` candidates the linear priority of a move may be, if it is
/// to be tried while some move is known not to lose. A tuning counts nodes, and would not see the
/// time that this saves.
#[inline]
pub(super) fn shortlist_gap(depth: f32, count: usize) -> i32 {
    if count <= 16 { i32::from(i16::MAX) } else { (400.0 + 30.0 * depth) as i32 }
}

/// How many moves the root of a search for the prover tries.
pub(super) fn oracle_moves(depth: usize) -> usize {
    4 + depth * (10 + depth) / 8
}

/// The depth after a reduction, if that saves enough to be worth a second search.
#[inline]
pub(super) fn reduced(depth: f32, reduction: f32) -> Option<f32> {
    Some((depth - reduction).max(0.6)).filter(|reduced| reduced + 0.3 < depth)
}

/// The natural logarithm, near enough, and the same on every machine.
#[inline]
fn log(number: usize) -> f32 {
    // The bits of a float grow with its logarithm, and by 2²³ for each doubling.
    ((number.max(1) as f32).to_bits() - 1_f32.to_bits()) as f32
        * (std::f32::consts::LN_2 / 8_388_608.0)
}
