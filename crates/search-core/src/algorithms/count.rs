//! Counting goals in parallel: the tree is cut into root branches, which the runner walks.

use std::ops::ControlFlow;

use super::depth_first::backtrack;
use super::probe::Probe;
use crate::{Goal, Limit, Meter, Outcome, Report, Runner, Search, Tree};

/// The tree is cut at the first level with this many nodes, whatever the number of threads.
const BRANCHES: usize = 512;
/// A tree that is still narrow at this depth is cut all the same.
const DEEPEST_CUT: usize = 32;

impl<P> Search<'_, P, (), Tree>
where
    P: Goal<State: Send + Sync> + Sync,
{
    /// Counts the goals, depth first, with the root branches spread over threads.
    ///
    /// A stopped search returns the goals of the branches that were finished.
    pub fn count(self) -> Report<u64> {
        let _span = tracing::debug_span!("count").entered();
        let problem = self.problem;
        let mut probe = Probe::new(problem, &self.limits, ());
        let mut goals = 0;
        let mut whole = Ok(());

        let end = split(&mut probe, self.start, &mut goals).and_then(|(branches, depth)| {
            let count_branch = |(): &mut (), branch: usize, meter: &mut Meter| {
                let mut probe = Probe::with_meter(problem, meter.lend(), ());
                let mut goals = 0;
                let end = backtrack::<_, _, Tree, ()>(
                    &mut probe,
                    branches[branch].clone(),
                    depth,
                    |_, _| {
                        goals += 1;
                        ControlFlow::Continue(())
                    },
                );
                let whole = probe.exhausted();
                *meter = probe.meter;
                end.map(|_| (goals, whole))
            };
            Runner::new(branches.len()).run(
                &mut probe.meter,
                || (),
                count_branch,
                |_, branch| {
                    goals += branch.0;
                    whole = whole.and(branch.1);
                    ControlFlow::Continue(())
                },
            )
        });
        let end = end.and(whole).and(probe.exhausted());
        probe.meter.finish(Outcome::gathered(goals, end))
    }
}

/// Expands whole levels until there are enough branches, and returns them with their depth. The
/// goals above them are added to `goals`.
fn split<P: Goal>(
    probe: &mut Probe<'_, P, ()>,
    start: P::State,
    goals: &mut u64,
) -> Result<(Vec<P::State>, usize), Limit> {
    let mut level = vec![start];
    let mut depth = 0;
    while (1..BRANCHES).contains(&level.len()) && depth < DEEPEST_CUT {
        for state in std::mem::take(&mut level) {
            *goals += u64::from(probe.problem.is_goal(&state));
            if probe.within_depth(&state, depth) {
                let each = size_of::<P::State>() + probe.problem.heap_bytes(&state);
                probe.meter.reserve(level.capacity() * each)?;
                let mut children = probe.expand(0, &state)?;
                while let Some((_, mv)) = probe.next_child(&mut children, &state) {
                    level.push(probe.after(&state, &mv));
                    probe.meter.reach(depth + 1, level.len());
                }
            }
        }
        depth += 1;
    }
    Ok((level, depth))
}
