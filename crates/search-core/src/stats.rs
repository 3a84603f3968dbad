//! The figures of a search.

/// What a search did. Each figure means the same in every algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Stored", try_from = "Stored"))]
#[non_exhaustive]
pub struct Stats {
    /// Nodes whose moves were listed.
    pub expanded: u64,
    /// Children reached, those then pruned included. The start is not a child, and neither is a
    /// move that a depth-first search never came to.
    pub generated: u64,
    /// Generated children that were discarded: cut, duplicate, or passed over.
    pub pruned: u64,
    /// The most moves between the start and a node that was kept.
    pub max_depth: usize,
    /// The most nodes held at once to come back to: the queue, or the path of a depth-first search.
    pub peak_frontier: usize,
    /// The most bytes that the search's own structures had reserved.
    pub peak_memory: usize,
    /// Passes over the tree: 1, unless the algorithm deepens or restarts.
    pub iterations: u64,
    /// Time from start to end. It is zero without the `clock` feature.
    pub seconds: f64,
}

impl Stats {
    /// The effective branching factor: that of a uniform tree of [`max_depth`](Self::max_depth)
    /// levels with as many nodes as were [`generated`](Self::generated). It is 0 with no levels.
    pub fn branching_factor(&self) -> f64 {
        if self.max_depth == 0 || self.generated == 0 {
            return 0.0;
        }
        // Solves b + b² + … + bᵈ = nodes by Newton's method, which comes down from above.
        let (nodes, depth) = (self.generated as f64, self.max_depth as f64);
        let mut factor = nodes.powf(depth.recip());
        loop {
            let (sum, slope) = if (factor - 1.0).abs() * depth < 1e-6 {
                let slope = depth * (depth + 1.0) / 2.0;
                (depth + slope * (factor - 1.0), slope)
            } else {
                let power = factor.powf(depth);
                let sum = factor * (power - 1.0) / (factor - 1.0);
                (sum, ((depth + 1.0) * power - 1.0 - sum) / (factor - 1.0))
            };
            let step = (sum - nodes) / slope;
            factor -= step;
            if step.is_nan() || step * depth < 1e-4 {
                return factor;
            }
        }
    }

    /// Adds the work of a search that ran after this one: counts and time add up, peaks do not.
    pub fn absorb(&mut self, later: &Self) {
        self.expanded += later.expanded;
        self.generated += later.generated;
        self.pruned += later.pruned;
        self.max_depth = self.max_depth.max(later.max_depth);
        self.peak_frontier = self.peak_frontier.max(later.peak_frontier);
        self.peak_memory = self.peak_memory.max(later.peak_memory);
        self.iterations += later.iterations;
        self.seconds += later.seconds;
    }
}

/// The fields, and the `branching_factor` to three decimals, which is worked out again when read.
#[cfg(feature = "serde")]
#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Stats", default)]
struct Stored {
    expanded: u64,
    generated: u64,
    pruned: u64,
    max_depth: usize,
    peak_frontier: usize,
    peak_memory: usize,
    iterations: u64,
    branching_factor: f64,
    seconds: f64,
}

#[cfg(feature = "serde")]
impl From<Stats> for Stored {
    fn from(stats: Stats) -> Self {
        Self {
            expanded: stats.expanded,
            generated: stats.generated,
            pruned: stats.pruned,
            max_depth: stats.max_depth,
            peak_frontier: stats.peak_frontier,
            peak_memory: stats.peak_memory,
            iterations: stats.iterations,
            branching_factor: (stats.branching_factor() * 1e3).round() / 1e3,
            seconds: stats.seconds,
        }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Stats {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        if !(0.0..f64::INFINITY).contains(&stored.seconds) {
            return Err("`seconds` must be a number from 0");
        }
        Ok(Self {
            expanded: stored.expanded,
            generated: stored.generated,
            pruned: stored.pruned,
            max_depth: stored.max_depth,
            peak_frontier: stored.peak_frontier,
            peak_memory: stored.peak_memory,
            iterations: stored.iterations,
            seconds: stored.seconds,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_branching_factor_of_uniform_trees_and_of_a_path() {
        let cases = [
            (14, 3, 2.0),
            (1110, 3, 10.0),
            (7, 1, 7.0),
            (1_000_000, 1_000_000, 1.0),
            (52, 5, 1.9167),
            (0, 0, 0.0),
        ];
        for (generated, max_depth, factor) in cases {
            let found = Stats { generated, max_depth, ..Stats::default() }.branching_factor();
            assert!((found - factor).abs() < 1e-4, "{found} for {factor}");
        }
    }
}
