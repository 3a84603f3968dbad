//! Each weight as a sum of parts that it shares with similar weights.
//!
//! Most patterns are too rare to be learnt one by one. A pattern's weight is therefore a part for
//! each of its shapes, one for each pair of them, and one of its own, so a rare one borrows from the
//! common ones.

use std::collections::HashMap;

use crate::tuned::weights::{THREAT_SETS, Term};
use crate::tuned::{Cell, combinations};
use crate::{Colour, Rule};

/// Every term, in the order of the weights.
pub(super) fn terms() -> Vec<Term> {
    let mut terms = Vec::new();
    for (colour, is_last) in [(Colour::Black, false), (Colour::White, true)] {
        for (code, is_to_move) in
            (0..combinations().count()).flat_map(|code| [(code, false), (code, true)])
        {
            terms.push(Term::Value { colour, code, is_to_move });
            terms.push(Term::Priority { colour, code, is_to_move });
        }
        terms.extend((0..THREAT_SETS).map(|set| Term::Threats { to_move: colour, set }));
        terms.extend((0..Cell::COUNT).map(|offset| Term::Nearness { is_last, offset }));
    }
    terms.sort_by_key(|term| term.index());
    terms
}

/// For each term, the numbers of its parts; and how many parts there are.
pub(super) fn parts(rule: Rule) -> (Vec<Vec<usize>>, usize) {
    let combinations: Vec<_> = combinations().collect();
    let mut numbers = HashMap::new();
    let parts = terms().into_iter().map(|term| {
        let (family, colour, features) = match term {
            // A cell with a stone has this pattern too, so it must be worth nothing.
            Term::Value { code: 0, .. } => return Vec::new(),
            Term::Value { colour, code, is_to_move }
            | Term::Priority { colour, code, is_to_move } => {
                let family =
                    2 * u8::from(matches!(term, Term::Value { .. })) + u8::from(is_to_move);
                (family, Some(colour), combinations[code].map(|shape| shape as usize).to_vec())
            }
            Term::Threats { to_move, set } => {
                (4, Some(to_move), (0..11).filter(|bit| set >> bit & 1 == 1).collect())
            }
            Term::Nearness { is_last, offset } => {
                let distance = |along: usize| (along % 32).min(32 - along % 32).min(6);
                let (across, up) = (distance(offset), distance((offset + 16) / 32));
                (5 + u8::from(is_last), None, vec![8 * across.max(up) + across.min(up)])
            }
        };
        let singles = features.iter().map(|&one| vec![one]);
        let pairs =
            (0..features.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs = pairs.map(|(first, second)| vec![features[first], features[second]]);
        let subsets: Vec<_> = singles.chain(pairs).chain([Vec::new(), features.clone()]).collect();
        // Only in renju do the colours differ.
        let sides = [None].into_iter().chain(colour.filter(|_| rule == Rule::Renju).map(Some));
        let keys =
            sides.flat_map(|side| subsets.iter().map(move |subset| (family, side, subset.clone())));
        keys.map(|key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        })
        .collect()
    });
    (parts.collect(), numbers.len())
}
