//! Playing without peeking.

use mahjong::{Algorithm, CheckError, Deal, Layout, Limits, Pair, Solver, Status, Tile, View};

use crate::{deal, layout, small_deal, solve};

fn moves(algorithm: Algorithm, deal: &Deal) -> Vec<Pair> {
    solve(algorithm, deal).best().unwrap().moves
}

fn policies() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.is_policy())
}

#[test]
fn a_view_shows_corners_and_free_tiles_and_nothing_else() {
    let stack = deal("0 0 0; 0 0 1; 4 0 0; 5 1 1; 10 0 0; 10 0 2", "0 1 2 0 1 2");
    assert_eq!(stack.view().to_string(), "? 1 2 0 1 2");
    assert_eq!(Deal::random(&Layout::turtle(), 1, 0).view().to_string().matches('?').count(), 56);
}

#[test]
fn no_policy_can_tell_two_deals_apart_by_their_hidden_faces() {
    let first = Deal::random(&Layout::turtle(), 1, 0);
    let second = first.view().sample(1, 0);
    assert!(first != second && first.view() == second.view());
    for policy in policies() {
        let (ours, theirs) = (moves(policy, &first), moves(policy, &second));
        let same = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
        let [ours, theirs] =
            [&first, &second].map(|deal| deal.after(&ours[..same]).unwrap().view());
        assert_ne!(ours, theirs, "{policy} chose differently in the same view");
    }
}

#[test]
fn a_sample_keeps_what_is_seen_and_fills_in_the_rest_of_the_set() {
    let row = layout("0 0 0; 0 0 1; 4 0 0; 4 0 1; 8 0 0; 8 0 1; 12 0 0; 12 0 1");
    for line in ["? 0 ? 0 ? 1 1 1", "? 7 ? 9 . . . .", "? dr ? dr ? f1 ? f2", "? 0 ? 0 0 0 . ."] {
        let view = View::parse(line, &row).unwrap();
        for sample in (0..20).map(|number| view.sample(1, number)) {
            assert!(Deal::new(&row, sample.faces().to_vec()).is_ok(), "{sample}");
            for (tile, face) in view.tiles().iter().zip(sample.faces()) {
                assert_eq!(tile.is_some(), face.is_some());
                let seen = tile.and_then(Tile::face);
                assert!(seen.is_none_or(|seen| seen.group() == face.unwrap().group()));
            }
        }
    }
}

#[test]
fn policies_make_legal_moves_on_odd_shapes_and_win_nothing_that_is_lost() {
    for deal in (0..150).map(small_deal) {
        let is_winnable = solve(Algorithm::Tuned, &deal).is_proven();
        for outcome in policies().map(|policy| solve(policy, &deal)) {
            assert!(outcome.status() == Status::GaveUp || outcome.is_proven() && is_winnable);
        }
    }
}

#[test]
fn sampling_beats_the_simple_policies_and_a_tally_does_not_depend_on_threads() {
    let (turtle, limits) = (Layout::turtle(), Limits::new());
    let tally = |policy, threads| {
        let solver = Solver::new().with_algorithm(policy).with_samples(24);
        let all = limits.clone().with_threads(threads);
        let report = solver.tally(50, |number| Deal::random(&turtle, 1, number), &limits, &all);
        report.outcome.solved().unwrap()
    };
    let random = tally(Algorithm::Random, 1);
    assert_eq!((random, random.solved + random.gave_up), (tally(Algorithm::Random, 2), 50));
    assert!(tally(Algorithm::MonteCarlo, 2).solved > random.solved + 4);
}

#[test]
fn monte_carlo_sees_the_trap_that_the_top_left_pair_is() {
    let stack = deal("4 0 0; 8 0 0; 0 4 0; 0 4 1", "0 0 0 0");
    assert!(solve(Algorithm::MonteCarlo, &stack).is_proven());
    assert!(solve(Algorithm::MostFreed, &stack).is_proven());
    assert_eq!(stack.play_by(|_, pairs| pairs[0]).unwrap().status(), Status::GaveUp);
    assert_eq!(stack.play_by(|_, _| [2, 3]), Err(CheckError::Blocked(1, 2)));
}

#[test]
fn waves_finish_what_they_noted_and_a_chain_follows_what_it_opened() {
    // A row in which each pair opens the next, over two lone pairs.
    let deal = deal(
        "0 0 0; 2 0 0; 4 0 0; 6 0 0; 8 0 0; 10 0 0; 0 4 0; 4 4 0; 0 8 0; 4 8 0",
        "0 1 2 2 1 0 3 3 4 4",
    );
    assert_eq!(moves(Algorithm::Waves, &deal), [[0, 5], [6, 7], [8, 9], [1, 4], [2, 3]]);
    assert_eq!(moves(Algorithm::Chain, &deal), [[0, 5], [1, 4], [2, 3], [6, 7], [8, 9]]);
}

#[test]
fn greedy_takes_the_highest_tile_and_uncovers_a_partner_that_it_can_see() {
    let stack = deal("4 0 0; 8 0 0; 0 4 0; 0 4 1", "0 0 0 0");
    assert_eq!(moves(Algorithm::Greedy, &stack), [[0, 3], [1, 2]]);
    assert_eq!(solve(Algorithm::Waves, &stack).status(), Status::GaveUp);

    // The top tile's partner is in the middle of a row, so its ends go before the top-left pair.
    let row = deal("0 0 0; 4 0 0; 0 4 0; 2 4 0; 4 4 0; 10 4 1", "0 0 1 2 1 2");
    assert_eq!(moves(Algorithm::Greedy, &row), [[2, 4], [3, 5], [0, 1]]);
    // A partner that is wholly covered is not seen, so greedy goes down a level.
    let hidden = deal("0 0 0; 4 0 0; 0 4 0; 0 4 1; 4 4 0; 10 4 3", "0 0 2 1 1 2");
    assert_eq!(moves(Algorithm::Greedy, &hidden), [[3, 4], [2, 5], [0, 1]]);
}
