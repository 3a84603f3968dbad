//! The algorithms, each a method of [`Search`](crate::Search), and the bookkeeping they share.

mod agenda;
mod all_cheapest;
mod beam;
mod best_first;
mod bidirectional;
mod bounded;
mod breadth_first;
mod buckets;
mod counting;
mod depth_first;
mod distances;
mod frontier;
mod fronts;
mod games;
mod greedy;
mod k_cheapest;
mod local;
mod multistage;
mod neighbourly;
mod parallel;
mod patterns;
mod probe;
mod rankings;
mod seen;
mod stepwise;
mod storage;
mod walk;

pub use all_cheapest::CheapestPaths;
pub use counting::CountError;
pub use distances::{Distances, Starts};
pub(crate) use games::GameOptions;
pub use games::{Choice, GameTree, Sampled, Transpositions};
pub use local::{Cooling, Peak};
pub use multistage::{StageRow, Staged};
pub use parallel::Parallel;
pub use patterns::{DatabaseError, PatternDatabase};
pub use stepwise::{Reached, Running, Stepwise};

use crate::{CostError, Problem, Report, Solution, Weighted};

/// A path, costs aside.
type Path<P> = Solution<<P as Problem>::State, <P as Problem>::Move>;

/// The report of a search for a path, costs aside.
type PathReport<P> = Report<Path<P>>;

/// A path with its cost.
type CostedPath<P> = Solution<<P as Problem>::State, <P as Problem>::Move, <P as Weighted>::Cost>;

/// The result of a search for a cheapest path.
type CostedReport<P> = Result<Report<CostedPath<P>>, CostError>;
