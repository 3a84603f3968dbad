//! Deals and shuffles that can be won.

use mahjong::search_core::Random;
use mahjong::{
    Algorithm, Deal, Dealt, Difficulty, Face, Generator, Layout, Limit, Limits, Outcome, Position,
    Solver, Status,
};

use crate::{deal, is_winnable, layout, random_layout, small_deal};

/// The outcome, with any deal checked to be won by its moves.
fn shuffle(generator: &Generator, deal: &Deal) -> Outcome<Dealt> {
    let outcome = generator.shuffle(deal, 0, &Limits::new().with_nodes(100_000)).outcome;
    if let Some(dealt) = outcome.as_ref().best() {
        assert_eq!(dealt.deal.after(&dealt.moves).unwrap().tile_count(), 0);
        let [old, new] = [deal, &dealt.deal].map(|deal| {
            let mut faces = deal.faces().to_vec();
            faces.sort();
            (faces, deal.faces().iter().map(Option::is_some).collect::<Vec<_>>())
        });
        assert_eq!(old, new, "the same faces, in the same places");
    }
    outcome
}

fn status(positions: impl Iterator<Item = [u16; 3]>) -> Status {
    let layout = Layout::new(positions.map(|[x, y, z]| Position::new(x, y, z)).collect()).unwrap();
    shuffle(&Generator::new(1), &Deal::random(&layout, 1, 0)).status()
}

#[test]
fn every_built_in_layout_is_sound_and_gets_deals_that_differ() {
    let layouts: Vec<_> = Layout::built_in_names().filter_map(Layout::built_in).collect();
    assert!(layouts.iter().map(|layout| layout.positions().len()).eq([144, 36, 144, 144, 288]));
    for layout in layouts {
        assert_eq!(Layout::new(layout.positions().to_vec()).as_ref(), Ok(&layout));
        let dealt =
            |n| Generator::new(1).deal(&layout, n, &Limits::new()).outcome.solved().unwrap();
        assert!(dealt(0) == dealt(0) && dealt(0).deal != dealt(1).deal);
        assert!(shuffle(&Generator::new(1), &dealt(0).deal.with_names()).is_proven());
    }
}

#[test]
fn a_shuffle_is_refused_exactly_when_blank_tiles_cannot_be_cleared() {
    let mut refused = 0;
    let narrow = |seed| Deal::random(&random_layout(&mut Random::new(seed, 0), 8, 4), seed, 0);
    for deal in (0..300).map(small_deal).chain((0..500).map(narrow)) {
        let blanks = deal.faces().iter().map(|face| face.and(Some(Face::new(0)))).collect();
        let can = is_winnable(&Deal::new(deal.layout(), blanks).unwrap());
        let expected = if can { Status::Solved } else { Status::Unsolvable };
        assert_eq!(shuffle(&Generator::new(1), &deal).status(), expected, "{deal}");
        refused += usize::from(!can);
    }
    assert!(refused > 10, "{refused}");
    for (positions, faces) in [("0 0 0; 0 0 1", "0 0"), ("0 0 0; 0 0 1; 0 0 2; 4 0 0", "0 0 0 0")] {
        assert_eq!(shuffle(&Generator::new(1), &deal(positions, faces)), Outcome::Unsolvable);
    }
}

#[test]
fn shapes_on_the_edge_of_the_possible_are_decided_without_a_long_search() {
    let tower = |height| (0..height).map(|z| [0, 0, z]);
    let field = |count| (0..count).map(|tile| [4 + tile % 16 * 2, tile / 16 * 2, 0]);
    assert_eq!(status(tower(256).chain(field(256))), Status::Solved);
    assert_eq!(status(tower(257).chain(field(255))), Status::Unsolvable);

    // Two pyramids meet at their tips, in one tile that has nothing to go with.
    let square = |side: u16, z| {
        (0..side * side).map(move |at| [8 - side + at % side * 2, 8 - side + at / side * 2, z])
    };
    let hourglass = || {
        (1..=6)
            .flat_map(|side| square(side, 6 - side))
            .chain((2..=6).flat_map(|side| square(side, 4 + side)))
    };
    assert_eq!(status(hourglass().chain([[7, 7, 11]])), Status::Unsolvable);
    assert_eq!(status(hourglass().chain([[40, 0, 0]])), Status::Solved);
}

#[test]
fn a_difficulty_is_how_often_the_random_policy_wins() {
    for &difficulty in Difficulty::ALL {
        let generator = Generator::new(3).with_difficulty(difficulty);
        let deal =
            shuffle(&generator, &Deal::random(&Layout::turtle(), 1, 0)).solved().unwrap().deal;
        assert_eq!(Difficulty::of(deal.ease()), difficulty);
        let (policy, limits) = (Solver::new().with_algorithm(Algorithm::Random), Limits::new());
        let tally = policy.tally(400, |_| deal.clone(), &limits, &limits).outcome.solved().unwrap();
        assert!((tally.solved as f64 / 400.0 - deal.ease()).abs() < 0.1, "{tally:?}");
    }
}

#[test]
fn a_dealer_that_falls_short_says_so() {
    let (pair, hard) =
        (layout("0 0 0; 2 0 0"), Generator::new(1).with_difficulty(Difficulty::Hard));
    assert_eq!(shuffle(&hard, &Deal::random(&pair, 1, 0)).status(), Status::GaveUp);
    assert_eq!(shuffle(&hard, &deal("0 0 0; 2 0 0", ". .")).status(), Status::GaveUp);
    let stopped = hard.deal(&pair, 0, &Limits::new().with_nodes(0)).outcome;
    assert_eq!(stopped, Outcome::Stopped { limit: Limit::Nodes, best: None });
}
