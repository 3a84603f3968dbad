//! What searches really allocate under a memory limit. The heap is one for the whole process, so
//! there is one test.

use peak_alloc::PeakAlloc;
use search_core::{
    Ending, Evaluate, Limit, Limits, Problem, Report, Search, Side, Trace, TwoPlayer, from_fn,
};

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
    lists_of_moves_count();
    what_the_states_of_closures_own_counts();
    what_the_moves_of_games_own_counts();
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

fn lists_of_moves_count() {
    let listed = from_fn(|&n: &u64| vec![n + 1; 4000], |&n| n == 1000);
    let search = |limits: &Limits| Search::new(&listed, 0).limits(limits);
    check("depth first", |limits| search(limits).depth_first());
    check("counting", |limits| search(limits).graph().count_paths().unwrap());
    let mapped =
        from_fn(|&n: &u64| vec![1; 4000].into_iter().map(move |step| n + step), |&n| n == 1000);
    check("a mapped list", |limits| Search::new(&mapped, 0).limits(limits).depth_first());

    // A range is no list, however long.
    let lazy = from_fn(|&n: &u64| n + 1..n + 4000, |&n| n == 1000);
    let report = Search::new(&lazy, 0).limits(&Limits::new().with_memory(LIMIT)).depth_first();
    assert_eq!(report.outcome.limit(), None);
}

fn what_the_states_of_closures_own_counts() {
    let next = |state: &Vec<u64>| {
        [1, 2].map(|digit| vec![state[0].wrapping_mul(3).wrapping_add(digit); 500])
    };
    let large = from_fn(next, |_| false).with_heap_bytes(|state| 8 * state.len());
    let search = |limits: &Limits| Search::new(&large, vec![0; 500]).limits(limits);
    check("depth first", |limits| search(limits).depth_first());
    check("breadth first", |limits| search(limits).graph().breadth_first());
    check("A*", |limits| search(limits).graph().a_star().unwrap());
    check("beam", |limits| search(limits).beam(4).unwrap());
    check("greedy", |limits| search(limits).greedy().unwrap());
    check("multistage", |limits| search(limits).graph().multistage().unwrap());
    check("distances", |limits| search(limits).graph().distances().unwrap());
    check("all cheapest", |limits| search(limits).graph().all_cheapest().unwrap());
    check("k cheapest", |limits| search(limits).graph().k_cheapest(2).unwrap());
    check("both ways", |limits| {
        search(limits).graph().bidirectional(&large, vec![u64::MAX / 2; 500]).unwrap()
    });
}

/// An endless game with 270 kB of moves in each state.
struct Heavy {
    is_chance: bool,
}

impl Problem for Heavy {
    type State = Side;
    type Move = Vec<u8>;
    type Undo = ();
    type Moves = Vec<Vec<u8>>;

    fn moves(&self, _: &Side) -> Vec<Vec<u8>> {
        vec![vec![0; 9000]; 30]
    }

    fn make(&self, side: &mut Side, _: &Vec<u8>) {
        *side = side.opponent();
    }

    fn unmake(&self, side: &mut Side, (): ()) {
        *side = side.opponent();
    }

    fn move_heap_bytes(&self, mv: &Vec<u8>) -> usize {
        mv.len()
    }
}

impl TwoPlayer for Heavy {
    fn to_move(&self, &side: &Side) -> Side {
        side
    }

    fn ending(&self, _: &Side) -> Option<Ending> {
        None
    }

    fn is_chance(&self, _: &Side) -> bool {
        self.is_chance
    }
}

impl Evaluate for Heavy {
    fn evaluate(&self, _: &Side) -> i32 {
        0
    }
}

fn what_the_moves_of_games_own_counts() {
    for is_chance in [false, true] {
        let game = Heavy { is_chance };
        let search = |limits: &Limits| Search::new(&game, Side::First).limits(limits);
        check("minimax", |limits| search(limits).minimax());
        check("alpha-beta", |limits| search(limits).alpha_beta());
        if !is_chance {
            check("proof number", |limits| search(limits).proof_number());
        }
    }
}
