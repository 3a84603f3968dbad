//! Hard small cases, the policies, and the exact solver against a search over positions.

use mahjong::search_core::Random;
use mahjong::{
    Algorithm, CheckError, Cover, Deal, Format, Layout, Limit, Limits, Outcome, Pair, Play,
    Position, Solver, Status, check,
};

fn deal(positions: &str, faces: &str) -> Deal {
    Deal::parse(faces, &Layout::parse(positions, Format::Xyz).unwrap()).unwrap()
}

fn solve(algorithm: Algorithm, deal: &Deal) -> Outcome<Play> {
    let outcome = Solver::new().with_algorithm(algorithm).solve(deal, &Limits::new()).outcome;
    if let Some(play) = outcome.as_ref().best() {
        assert_eq!(check(deal, play), Ok(()), "{algorithm} on {deal}");
        assert_eq!(play.tiles_left == 0, outcome.is_proven());
    }
    outcome
}

fn moves(algorithm: Algorithm, deal: &Deal) -> Vec<Pair> {
    solve(algorithm, deal).best().unwrap().moves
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

/// A heap of `count` tiles within `width` half tiles, some of them floating.
fn random_layout(random: &mut Random, count: usize, width: usize) -> Layout {
    let mut positions: Vec<Position> = Vec::new();
    while positions.len() < count {
        let new = Position::new(
            random.below(width) as u16,
            random.below(width / 4) as u16,
            random.below(5) as u16,
        );
        if positions
            .iter()
            .all(|old| old.z != new.z || old.x.abs_diff(new.x).max(old.y.abs_diff(new.y)) > 1)
        {
            positions.push(new);
        }
    }
    Layout::new(positions).unwrap().with_cover(Cover::ALL[random.below(2)])
}

#[test]
fn the_exact_solver_agrees_with_a_search_over_positions_for_every_group_size() {
    let mut solved = 0;
    for seed in 0..3000 {
        let mut random = Random::new(seed, 0);
        let largest = 1 + random.below(5);
        let mut faces = Vec::new();
        while faces.len() < 16 {
            faces.extend(vec![faces.len().to_string(); 2 + 2 * random.below(largest)]);
        }
        random.shuffle(&mut faces);
        let deal =
            Deal::parse(&faces.join(" "), &random_layout(&mut random, faces.len(), 14)).unwrap();
        let status = solve(Algorithm::Tuned, &deal).status();
        assert_eq!(status, solve(Algorithm::Dfs, &deal).status(), "seed {seed}");
        solved += usize::from(status == Status::Solved);
    }
    assert!((500..2500).contains(&solved), "{solved}");
}

#[test]
fn large_layouts_are_won_with_moves_that_replay() {
    for count in [74, 146, 200, 288, 400, 512] {
        let layout = random_layout(&mut Random::new(1, 0), count, 80);
        let quads = (0..count)
            .map(|tile| (tile * 101 % count / 4).to_string())
            .collect::<Vec<_>>()
            .join(" ");
        for deal in [Deal::random(&layout, 1, 0), Deal::parse(&quads, &layout).unwrap()] {
            assert_eq!(solve(Algorithm::Tuned, &deal).status(), Status::Solved, "{count}");
        }
    }
}

#[test]
fn no_policy_wins_a_turtle_deal_that_the_exact_solver_calls_lost() {
    let (turtle, mut wins) = (Layout::turtle(), [0; 4]);
    for number in 0..100 {
        let deal = Deal::random(&turtle, 1, number);
        let ways = [Algorithm::Tuned, Algorithm::Greedy, Algorithm::Waves, Algorithm::Chain];
        let statuses = ways.map(|algorithm| solve(algorithm, &deal).status());
        for (wins, status) in wins.iter_mut().zip(statuses) {
            assert!(status == statuses[0] || status == Status::GaveUp);
            *wins += usize::from(status == Status::Solved);
        }
    }
    assert!(wins[0] > 90 && wins[1..].iter().all(|wins| (1..50).contains(wins)), "{wins:?}");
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
        (&[[0, 3], [0, 3]], CheckError::NoMatch(2)),
        (&[[0, 3]], CheckError::TilesLeft(2)),
    ];
    for (moves, fault) in cases {
        let mut play = solve(Algorithm::Tuned, &deal).solved().unwrap();
        play.moves = moves.to_vec();
        assert_eq!(check(&deal, &play), Err(fault));
    }
}
