//! The algorithms, each a method of [`Search`](crate::Search), and the bookkeeping they share.

mod alpha_beta;
mod branch_and_bound;
mod breadth_first;
mod count;
mod depth_first;
mod greedy;
mod ida_star;
mod multistage;
mod probe;
mod storage;
mod transpositions;
mod walk;

pub use alpha_beta::Choice;
pub use multistage::{StageRow, Staged};

use crate::{CostError, Problem, Report, Solution, Weighted};

/// The report of a search for a path, costs aside.
type PathReport<P> = Report<Solution<<P as Problem>::State, <P as Problem>::Move>>;

/// A path with its cost.
type CostedPath<P> = Solution<<P as Problem>::State, <P as Problem>::Move, <P as Weighted>::Cost>;

/// The result of a search for a cheapest path.
type CostedReport<P> = Result<Report<CostedPath<P>>, CostError>;
