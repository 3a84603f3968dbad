//! A deal as a problem of the core.

use mahjong::search_core::{Random, Search};
use mahjong::{Deal, Format, Layout, Limits, MahjongProblem, Solver};

#[test]
fn a_star_agrees_with_the_solver_on_small_deals() {
    let row = Layout::parse("0 0 0\n2 0 0\n4 0 0\n6 0 0\n8 0 0\n10 0 0\n2 0 1\n8 0 1", Format::Xyz)
        .unwrap();
    let (mut random, mut won) = (Random::new(1, 0), 0);
    for _ in 0..100 {
        let mut faces = ["b1", "b1", "b1", "b1", "b2", "b2", "dr", "dr"];
        random.shuffle(&mut faces);
        let deal = Deal::parse(&faces.join(" "), &row).unwrap();
        let problem = MahjongProblem::new(&deal);
        assert!(problem.free_tiles(&problem.start()).all(|tile| deal.is_free(tile)));
        let outcome = Search::new(&problem, problem.start()).graph().a_star().unwrap().outcome;
        assert_eq!(outcome.status(), Solver::new().solve(&deal, &Limits::new()).outcome.status());
        if let Some(path) = outcome.solved() {
            assert_eq!(
                (deal.after(&path.moves).unwrap().tile_count(), path.state.tiles().count()),
                (0, 0)
            );
            won += 1;
        }
    }
    assert!((10..90).contains(&won), "{won}");
}
