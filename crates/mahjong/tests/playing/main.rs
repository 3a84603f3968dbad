//! The crate through its public items.

mod dealing;
mod formats;
mod hints;
mod notation;
mod policies;
mod problem;
mod solving;

use mahjong::search_core::Random;
use mahjong::{
    Algorithm, Cover, Deal, Face, Format, Layout, Limits, Outcome, Play, Position, Solver, check,
};

fn layout(positions: &str) -> Layout {
    Layout::parse(positions, Format::Xyz).unwrap()
}

fn deal(positions: &str, faces: &str) -> Deal {
    Deal::parse(faces, &layout(positions)).unwrap()
}

/// The outcome, with its moves checked.
fn solve(algorithm: Algorithm, deal: &Deal) -> Outcome<Play> {
    let solver = Solver::new().with_algorithm(algorithm).with_samples(20);
    let outcome = solver.solve(deal, &Limits::new()).outcome;
    if let Some(play) = outcome.as_ref().best() {
        assert_eq!(check(deal, play), Ok(()), "{algorithm} on {deal}");
        assert_eq!(play.tiles_left == 0, outcome.is_proven());
    }
    outcome
}

/// By exhaustive search over positions.
fn is_winnable(deal: &Deal) -> bool {
    solve(Algorithm::Dfs, deal).is_proven()
}

/// A heap of `count` tiles within `width` half tiles, some of them floating, under either cover rule.
fn random_layout(random: &mut Random, count: usize, width: usize) -> Layout {
    let mut positions: Vec<Position> = Vec::new();
    while positions.len() < count {
        let [x, y, z] = [width, width / 4, 5].map(|bound| random.below(bound) as u16);
        if positions.iter().all(|old| old.z != z || old.x.abs_diff(x).max(old.y.abs_diff(y)) > 1) {
            positions.push(Position::new(x, y, z));
        }
    }
    Layout::new(positions).unwrap().with_cover(Cover::ALL[random.below(2)])
}

/// About 18 tiles in groups of 2 to 10, with up to four more missing from anywhere.
fn small_deal(seed: u64) -> Deal {
    let mut random = Random::new(seed, 0);
    let (largest, mut faces) = (1 + random.below(5), Vec::new());
    while faces.len() < 16 {
        faces.extend(vec![Some(Face::new(faces.len() as u16)); 2 + 2 * random.below(largest)]);
    }
    faces.extend(vec![None; 2 * random.below(3)]);
    random.shuffle(&mut faces);
    Deal::new(&random_layout(&mut random, faces.len(), 14), faces).unwrap()
}
