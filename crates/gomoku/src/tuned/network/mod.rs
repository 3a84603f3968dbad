//! A small network that corrects the values and priorities of the linear weights.
//!
//! The window of each empty point on each line has a row of numbers, as either colour sees it. From
//! its four rows a point has an *activation*, and a *message* for each of its lines. A line adds up
//! the messages of its points. The product of two lanes of that sum tells of a pair of points that
//! work together, which is how an attack is built.
//!
//! The activations and those products are summed over the board, so the network fits any size, and
//! is the same however the board is turned. Two hidden layers turn the sums into a value, into how
//! far a search may stray from it, and into the weights that give each point its priority.

mod accumulator;
pub(crate) mod features;
mod head;
mod judge;
pub(crate) mod layout;
pub(crate) mod lines;
#[cfg(test)]
mod plain;
mod rows;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use judge::{Estimate, Judge};
use rows::Rows;

use crate::Rule;

/// The numbers of an activation or a message, for one colour.
pub(crate) const LANES: usize = 16;
/// The numbers for both colours, and the units of a hidden layer.
pub(crate) const WIDTH: usize = 2 * LANES;
/// An input, an activation or a hidden unit is in steps of 2 to the power of minus this.
pub(crate) const UNIT_BITS: u32 = 9;
pub(crate) const ONE: i16 = 1 << UNIT_BITS;
/// The sum of a line counts up to this.
pub(crate) const LINE_CAP: i16 = 2 * ONE;
/// The sums over the board are divided by this on their way into the hidden layers.
pub(crate) const POOL_DIVISOR: u8 = 8;
/// A parameter is stored in steps of 2 to the power of minus this.
pub(crate) const PARAMETER_BITS: u32 = 12;

/// A network for every size and rule. Clones share it.
#[derive(Clone)]
pub struct Network(Arc<Shared>);

struct Shared {
    parameters: Vec<i16>,
    /// By rule.
    rows: [OnceLock<Arc<Rows>>; Rule::ALL.len()],
}

/// The file is this line, and then each parameter as two bytes, the low one first.
const HEADER: &[u8] = b"ludic gomoku network 2\n";

impl Network {
    pub(crate) fn built_in() -> &'static Self {
        static NETWORK: OnceLock<Network> = OnceLock::new();
        NETWORK.get_or_init(|| {
            Self::from_bytes(super::built_in::weights_file!("network.bin"))
                .expect("a test reads it")
        })
    }

    /// The network of a file, if it is whole and of this version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pairs, []) = bytes.strip_prefix(HEADER)?.as_chunks() else { return None };
        (pairs.len() == layout::COUNT)
            .then(|| Self::new(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect()))
    }

    /// The contents of a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.parameters().iter();
        HEADER.iter().copied().chain(numbers.flat_map(|number| number.to_le_bytes())).collect()
    }

    pub(crate) fn new(parameters: Vec<i16>) -> Self {
        Self(Arc::new(Shared { parameters, rows: Default::default() }))
    }

    pub(crate) fn parameters(&self) -> &[i16] {
        &self.0.parameters
    }

    fn rows(&self, rule: Rule) -> Arc<Rows> {
        let new = || Arc::new(Rows::new(self.parameters(), rule));
        self.0.rows[rule as usize].get_or_init(new).clone()
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.parameters() == other.parameters()
    }
}

impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
