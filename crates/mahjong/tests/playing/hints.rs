//! Hints, against a search over positions.

use mahjong::search_core::Random;
use mahjong::{Deal, Layout, Limit, Limits, View};

use crate::{is_winnable, layout, small_deal};

#[test]
fn a_hint_sorts_the_pairs_and_finds_the_move_that_lost() {
    let (mut traps, mut regrets) = (0, 0);
    for seed in 0..500 {
        let (deal, mut random, mut moves) = (small_deal(seed), Random::new(seed, 1), Vec::new());
        for _ in 0..random.below(7) {
            moves.extend(random.choose(deal.after(&moves).unwrap().pairs()));
        }
        let hint = deal.hint(&moves, &Limits::new()).unwrap().outcome.solved().unwrap();
        let now = deal.after(&moves).unwrap();
        let (winning, losing): (Vec<_>, _) =
            now.pairs().into_iter().partition(|&pair| is_winnable(&now.after(&[pair]).unwrap()));
        assert_eq!((&hint.winning, &hint.losing), (&winning, &losing), "seed {seed}");
        let back = (0..=moves.len())
            .find(|back| is_winnable(&deal.after(&moves[..moves.len() - back]).unwrap()));
        assert_eq!(hint.is_winnable, Some(back == Some(0)));
        assert_eq!(hint.moves_back, back.filter(|&back| back > 0));
        traps += usize::from(!winning.is_empty() && !losing.is_empty());
        regrets += usize::from(hint.moves_back > Some(1));
    }
    assert!(traps > 10 && regrets > 5, "{traps} {regrets}");
}

#[test]
fn a_stopped_hint_claims_nothing() {
    let deal = Deal::random(&Layout::turtle(), 1, 0);
    let outcome = deal.hint(&[], &Limits::new().with_nodes(2)).unwrap().outcome;
    assert_eq!(outcome.limit(), Some(Limit::Nodes));
    let hint = outcome.best().unwrap();
    assert_eq!((hint.is_winnable, hint.undecided), (None, deal.pairs()));
}

#[test]
fn chances_are_those_that_can_be_worked_out() {
    // The last 0 is under the 0 or under a 1, and the last 1 is under the other. Pairing the two 0s
    // that cover nothing loses in the first case, as does the like for the 1s.
    let table = layout("0 0 0; 0 0 1; 4 0 0; 4 0 1; 8 0 0; 12 0 0; 16 0 0; 20 0 0");
    let view = View::parse("? 0 ? 1 0 0 1 1", &table).unwrap();
    let chances = view.chances(400, 1, &Limits::new()).outcome.solved().unwrap();
    let (safe, risky) = chances.split_at(4);
    assert!(safe.iter().all(|chance| chance.winnable == 400 && chance.pair[0] < 4), "{safe:?}");
    assert!(risky.iter().all(|chance| (160..240).contains(&chance.winnable)), "{risky:?}");
    assert!(risky.iter().all(|chance| chance.won * 10 < chance.games * 6), "{risky:?}");
}
