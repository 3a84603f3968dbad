//! Hard small cases, and the exact solver and its reasons against a search over positions.

use mahjong::search_core::Random;
use mahjong::{
    Algorithm, CheckError, Cover, Deal, Face, Format, Layout, LayoutError, Limit, Limits, Pair,
    Position, Solver, Status, check, check_knot,
};

use crate::{deal, is_winnable, random_layout, small_deal, solve};

#[test]
fn an_odd_count_is_refused_and_one_of_two_neighbours_still_blocks() {
    let three = [0, 2, 4].map(|x| Position::new(x, 0, 0)).to_vec();
    assert_eq!(Layout::new(three), Err(LayoutError::OddCount(3)));
    let fork = deal("0 0 0; 0 2 0; 2 1 0; 4 1 0; 20 0 0; 24 0 0", "0 1 2 2 0 1");
    assert!(!fork.after(&[[0, 4]]).unwrap().is_free(2));
    assert!(fork.after(&[[0, 4], [1, 5]]).unwrap().is_free(2));
}

#[test]
fn cases_that_other_programs_got_wrong() {
    let floating = Layout::parse("0 0 0; 0 0 2", Format::Xyz).unwrap();
    let cases = [
        (deal("0 0 0; 2 0 0; 4 0 0; 6 0 0", "0 1 0 1"), false),
        (deal("0 0 0; 2 0 0; 4 0 0; 6 0 0", "0 1 1 0"), true),
        (deal("0 0 0; 0 0 1", "0 0"), false),
        (deal("0 0 0; 0 0 1; 0 0 2; 4 0 0", "0 0 0 0"), false),
        (Deal::parse("0 0", &floating).unwrap(), true),
        (Deal::parse("0 0", &floating.with_cover(Cover::Any)).unwrap(), false),
        (deal("0 0 0; 2 1 0; 4 2 0; 6 3 0", "0 1 0 1"), false),
        (deal("0 0 0; 1 1 1", "0 0"), false),
        (deal("0 0 0; 0 2 0; 2 1 0; 4 1 0; 6 1 0; 20 0 0", "0 1 2 1 2 0"), false),
        (deal("0 0 0; 0 0 1; 4 0 0; 8 0 0", "0 0 0 0"), true),
        (deal("0 0 0; 2 0 0; 4 0 0; 6 0 0", ". f1 F3 ."), true),
        (deal("0 0 0; 2 0 0", ". ."), true),
    ];
    for (deal, is_solvable) in cases {
        for algorithm in [Algorithm::Tuned, Algorithm::Dfs, Algorithm::Bfs] {
            let status = if is_solvable { Status::Solved } else { Status::Unsolvable };
            assert_eq!(solve(algorithm, &deal).status(), status, "{algorithm} on {deal}");
        }
    }
}

#[test]
fn the_exact_solver_agrees_with_a_search_over_positions_for_every_group_size() {
    let mut solved = 0;
    for seed in 0..4000 {
        let deal = small_deal(seed);
        let status = solve(Algorithm::Tuned, &deal).status();
        assert_eq!(status, solve(Algorithm::Dfs, &deal).status(), "seed {seed}");
        solved += usize::from(status == Status::Solved);
    }
    assert!((1000..3400).contains(&solved), "{solved}");
}

/// Deals that are large enough to need learning, and narrow enough to search exhaustively.
#[test]
fn it_agrees_on_deep_piles_too() {
    let (mut solved, mut conflicts) = (0, 0);
    for seed in 0..600 {
        let mut random = Random::new(seed, 0);
        let size = [4, 6, 8][random.below(3)];
        let mut faces: Vec<_> = (0..48).map(|tile| Some(Face::new(tile / size))).collect();
        random.shuffle(&mut faces);
        let pile = (0..48).map(|tile| Position::new(tile % 3 * 2, tile / 3 % 2 * 2, tile / 6));
        let deal = Deal::new(&Layout::new(pile.collect()).unwrap(), faces).unwrap();
        let report = Solver::new().solve(&deal, &Limits::new());
        assert_eq!(report.outcome.is_proven(), is_winnable(&deal), "seed {seed}");
        solved += usize::from(report.outcome.is_proven());
        conflicts += report.stats.pruned;
    }
    assert!((30..570).contains(&solved) && conflicts > 2000, "{solved} {conflicts}");
}

#[test]
fn a_knot_is_found_only_in_a_lost_deal_and_passes_its_check() {
    let turtle = Layout::turtle();
    let (mut lost, mut explained) = (0, 0);
    for deal in (0..500).map(small_deal).chain((0..500).map(|n| Deal::random(&turtle, 1, n))) {
        let knot = deal.knot(&Limits::new()).outcome.solved().unwrap();
        if solve(Algorithm::Tuned, &deal).is_proven() {
            assert_eq!(knot, None);
            continue;
        }
        lost += 1;
        if let Some(knot) = knot {
            assert_eq!(check_knot(&deal, &knot), Ok(()), "{deal}");
            explained += 1;
        }
    }
    assert!(lost > 100 && explained * 10 > lost * 9, "{explained} of {lost}");
}

#[test]
fn the_checker_refuses_the_knot_of_another_deal() {
    let row = "0 0 0; 2 0 0; 4 0 0; 6 0 0";
    let knot = deal(row, "0 1 0 1").knot(&Limits::new()).outcome.solved().flatten().unwrap();
    assert_eq!(check_knot(&deal(row, "0 1 1 0"), &knot), Err(CheckError::NotKnotted));
    assert_eq!(check_knot(&deal(row, ". 1 1 ."), &knot), Err(CheckError::NotWholeGroups));
    let apart = deal("0 0 0; 4 0 0; 8 0 0; 12 0 0", "0 1 0 1");
    assert_eq!(check_knot(&apart, &knot), Err(CheckError::NotBlocked(knot.blocks()[0].tile)));
}

#[test]
fn large_layouts_are_won_with_moves_that_replay() {
    for count in [74, 146, 200, 288, 400, 512] {
        let layout = random_layout(&mut Random::new(1, 0), count, 80);
        let quads = (0..count)
            .map(|tile| (tile * 101 % count / 4).to_string())
            .collect::<Vec<_>>()
            .join(" ");
        let sixes = (0..count).map(|tile| Some(Face::new((tile * 101 % count / 6) as u16)));
        let sixes = Deal::new(&layout, sixes.collect()).unwrap();
        for deal in [Deal::random(&layout, 1, 0), Deal::parse(&quads, &layout).unwrap(), sixes] {
            assert_eq!(solve(Algorithm::Tuned, &deal).status(), Status::Solved, "{count}");
        }
    }
}

#[test]
fn a_limit_is_not_a_verdict() {
    let deal = Deal::random(&Layout::turtle(), 1, 0);
    for &algorithm in Algorithm::ALL {
        let report =
            Solver::new().with_algorithm(algorithm).solve(&deal, &Limits::new().with_nodes(3));
        assert_eq!(report.outcome.limit(), Some(Limit::Nodes));
    }
}

#[test]
fn the_checker_finds_each_kind_of_fault() {
    let deal = deal("0 0 0; 2 0 0; 4 0 0; 6 0 0", "0 1 1 0");
    let cases: [(&[Pair], _); 5] = [
        (&[[1, 2]], CheckError::Blocked(1, 1)),
        (&[[0, 1]], CheckError::NoMatch(1)),
        (&[[0, 0]], CheckError::NoMatch(1)),
        (&[[0, 3], [0, 3]], CheckError::NoTile(2, 0)),
        (&[[0, 3]], CheckError::TilesLeft(2)),
    ];
    for (moves, fault) in cases {
        let mut play = solve(Algorithm::Tuned, &deal).solved().unwrap();
        play.moves = moves.to_vec();
        assert_eq!(check(&deal, &play), Err(fault));
    }
}
