//! What searches really allocate under a memory limit. The heap is one for the whole process, so
//! there is one test.

use peak_alloc::PeakAlloc;
use search_core::{Limit, Limits, Report, Search, Trace, from_fn};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const LIMIT: usize = 1_000_000;

/// Checks that `search` stops at the memory limit, and that it held about what it reports.
fn check<T>(name: &str, search: impl FnOnce(&Limits) -> Report<T>) {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let report = search(&Limits::new().with_memory(LIMIT).with_nodes(200_000));
    let held = HEAP.peak_usage() - before;
    assert_eq!(report.outcome.limit(), Some(Limit::Memory), "{name}");
    assert!((LIMIT / 4..LIMIT * 5 / 4).contains(&held), "{name} held {held}");
    assert!((LIMIT / 4..=LIMIT).contains(&report.stats.peak_memory), "{name}");
}

#[test]
fn a_search_holds_no_more_than_its_limit() {
    a_trace_and_its_step_table_count();
}

fn a_trace_and_its_step_table_count() {
    let wide = from_fn(|&n: &u64| (10 * n..10 * n + 10).filter(|&n| n < 1 << 40), |_| false);
    check("a traced search", |limits| {
        let mut trace = Trace::new(usize::MAX);
        let report = Search::new(&wide, 1).limits(limits).observe(&mut trace).depth_first();
        assert!(trace.steps().len() as u64 >= report.stats.expanded);
        report
    });
}
