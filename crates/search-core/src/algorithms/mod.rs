//! The algorithms, each a method of [`Search`](crate::Search), and the bookkeeping they share.

mod beam;
mod best_first;
mod bounded;
mod breadth_first;
mod depth_first;
mod frontier;
mod games;
mod greedy;
mod local;
mod multistage;
mod neighbourly;
mod parallel;
mod probe;
mod seen;
mod storage;
mod walk;

pub use games::{Choice, Sampled};
pub use local::{Cooling, Peak};
pub use multistage::{StageRow, Staged};
pub use parallel::Parallel;

use crate::{CostError, Problem, Report, Solution, Weighted};

/// A path, costs aside.
type Path<P> = Solution<<P as Problem>::State, <P as Problem>::Move>;

/// The report of a search for a path, costs aside.
type PathReport<P> = Report<Path<P>>;

/// A path with its cost.
type CostedPath<P> = Solution<<P as Problem>::State, <P as Problem>::Move, <P as Weighted>::Cost>;

/// The result of a search for a cheapest path.
type CostedReport<P> = Result<Report<CostedPath<P>>, CostError>;
