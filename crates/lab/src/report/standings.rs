//! Who won a comparison, which pairs are worth showing, and the sentence that says so.

use std::cmp::Reverse;

use super::duel::Duel;
use super::field::{Field, letter};

/// With more entrants than this, only their duels with the baseline are shown.
const MAX_ALL_PAIRS: usize = 12;

pub(super) struct Standings<'f> {
    /// The duels that the report is about: each entrant against the baseline, or in a report of
    /// several folders, each against itself in the first.
    pub(super) main: Vec<Duel<'f>>,
    pub(super) others: Vec<Duel<'f>>,
    pub(super) verdict: String,
}

impl<'f> Standings<'f> {
    pub(super) fn new(field: &'f Field<'f>) -> Self {
        let entrants = &field.entrants;
        let pairs =
            (0..entrants.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        let mut scores = vec![0; entrants.len()];
        for (later, earlier) in pairs.clone() {
            let result = Duel::new(field, later, earlier).result() as i32;
            scores[later] += result;
            scores[earlier] -= result;
        }
        let mut ranking: Vec<_> = (0..entrants.len()).collect();
        ranking.sort_by_key(|&place| Reverse(scores[place]));

        let twins = pairs.clone().filter(|&(later, earlier)| {
            entrants[earlier].side == field.sides[0].0
                && entrants[later].method == entrants[earlier].method
        });
        let mut main: Vec<_> = twins.collect();
        let has_twins = !main.is_empty();
        if !has_twins {
            let named = field
                .outline
                .baseline
                .as_ref()
                .and_then(|name| field.outline.algorithms.iter().position(|own| own == name));
            let baseline =
                named.map(|place| place * field.outline.threads.len()).or(ranking.first().copied());
            main.extend(baseline.into_iter().flat_map(|baseline| {
                (0..entrants.len())
                    .filter(move |&place| place != baseline)
                    .map(move |place| (place, baseline))
            }));
        }
        let is_other = |&(a, b): &(usize, usize)| {
            entrants.len() <= MAX_ALL_PAIRS && !main.contains(&(a, b)) && !main.contains(&(b, a))
        };
        let duel = |(challenger, rival)| Duel::new(field, challenger, rival);
        let others = pairs.filter(is_other).map(duel).collect();
        let main: Vec<_> = main.into_iter().map(duel).collect();
        let verdict = if has_twins { changes(&main) } else { winner(field, &ranking) };
        Self { main, others, verdict }
    }
}

/// Sets the first against the second and the last.
fn winner(field: &Field<'_>, ranking: &[usize]) -> String {
    let Some((&first, rest)) = ranking.split_first().filter(|_| !field.instances.is_empty()) else {
        return "No run is done yet.".into();
    };
    let best = &field.entrants[first];
    let finished = best.cells.iter().filter(|cell| cell.is_finished).count();
    let Some(&second) = rest.first() else {
        let all = crate::text::counted(field.instances.len(), "instance");
        return format!(
            "Only {} was run, and it finished {} of {all}.",
            best.name,
            crate::text::grouped(finished)
        );
    };
    if finished == 0 {
        return "No algorithm finished an instance.".into();
    }
    let runner_up = Duel::new(field, second, first);
    let lead = if runner_up.is_clear() { "did best" } else { "came first, but not clearly" };
    let mut sentence =
        format!("{} {lead}: {} {}.", best.name, runner_up.challenger.name, runner_up.clause());
    if let [_, .., last] = rest {
        let last = Duel::new(field, *last, first);
        sentence =
            format!("{sentence} Last came {}, which {}.", last.challenger.name, last.clause());
    }
    sentence
}

/// What changed from the first folder to the others.
fn changes(duels: &[Duel<'_>]) -> String {
    let mut sentences = Vec::new();
    for duels in duels.chunk_by(|a, b| a.challenger.side == b.challenger.side) {
        let [side, first] = [duels[0].challenger.side, duels[0].rival.side].map(letter);
        let (clear, unclear): (Vec<_>, Vec<_>) = duels.iter().partition(|duel| duel.is_clear());
        let clauses: Vec<_> = clear
            .iter()
            .map(|duel| format!("{} {}", duel.challenger.method, duel.clause()))
            .collect();
        let names: Vec<_> = unclear.iter().map(|duel| duel.challenger.method.as_str()).collect();
        sentences.push(match (clauses.is_empty(), names.is_empty()) {
            _ if duels.iter().all(|duel| duel.overall.games() == 0) => {
                format!("{side} and {first} have no instance in common.")
            }
            (true, _) => format!("No algorithm clearly differs between {first} and {side}."),
            (_, true) => format!("In {side} against {first}, {}.", clauses.join("; ")),
            _ => format!(
                "In {side} against {first}, {}. No clear change: {}.",
                clauses.join("; "),
                names.join(", ")
            ),
        });
    }
    sentences.join(" ")
}
