//! Who won a comparison, which pairs are worth showing, and the sentences that say so.

use std::cmp::{Ordering, Reverse};

use super::duel::Duel;
use super::field::{Field, letter};
use super::significance::{Test, holm};
use crate::text::{counted, grouped};

/// With more entrants than this, only their duels with the baseline are shown.
const MAX_ALL_PAIRS: usize = 12;

pub(super) struct Standings<'f> {
    /// The duels that the report is about: each entrant against the baseline, or in a report of
    /// several folders, each against itself in the first.
    pub(super) main: Pairs<'f>,
    pub(super) others: Pairs<'f>,
    pub(super) verdict: String,
}

pub(super) struct Pairs<'f> {
    pub(super) duels: Vec<Duel<'f>>,
    /// The number of pairs for which their tests are corrected.
    pub(super) family: usize,
}

impl<'f> Pairs<'f> {
    /// Corrects the tests of the `duels` as one family.
    fn corrected(mut duels: Vec<Duel<'f>>) -> Self {
        holm(duels.iter_mut().filter_map(|duel| duel.sign.as_mut()));
        holm(duels.iter_mut().filter_map(|duel| duel.signed_rank.as_mut()));
        Self { family: duels.iter().filter(|duel| duel.shared > 0).count(), duels }
    }

    /// The duel of a challenger and a rival, whichever way round it is kept.
    fn find(&self, (challenger, rival): (usize, usize)) -> Option<Duel<'f>> {
        let kept = |places| self.duels.iter().find(|duel| duel.places() == places);
        kept((challenger, rival)).cloned().or_else(|| kept((rival, challenger)).map(Duel::reversed))
    }
}

impl<'f> Standings<'f> {
    pub(super) fn new(field: &'f Field<'f>) -> Self {
        let (entrants, count) = (&field.entrants, field.entrants.len());
        let pairs = (0..count).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        let duels = pairs.clone().map(|(later, earlier)| Duel::new(field, later, earlier));
        let mut all = Pairs::corrected(duels.collect());
        let mut scores = vec![0; count];
        for duel in &all.duels {
            scores[duel.challenger.place] += duel.result() as i32;
            scores[duel.rival.place] -= duel.result() as i32;
        }
        let mut ranking: Vec<_> = (0..count).collect();
        ranking.sort_by_key(|&place| Reverse(scores[place]));

        let twins = pairs.filter(|&(later, earlier)| {
            entrants[earlier].side == field.sides[0].0
                && entrants[later].method == entrants[earlier].method
        });
        let twins: Vec<_> = twins.filter_map(|places| all.find(places)).collect();
        let against = |rival: Option<usize>| {
            (0..count).filter_map(|place| all.find((place, rival?))).collect()
        };
        let (has_twins, baseline) = (!twins.is_empty(), field.baseline());
        // Pairs that were chosen before the runs are a family of their own. Those with the winner
        // were picked by the results, out of all pairs.
        let main = match baseline {
            _ if has_twins => Pairs::corrected(twins),
            Some(baseline) => Pairs::corrected(against(Some(baseline.place))),
            None => Pairs { duels: against(ranking.first().copied()), family: all.family },
        };

        let verdict = if has_twins {
            changes(&main.duels)
        } else {
            let winner = winner(field, &ranking, |places| main.find(places).or(all.find(places)));
            let others = baseline.and_then(|_| against_baseline(field, &main.duels));
            [winner].into_iter().chain(others).collect::<Vec<_>>().join(" ")
        };
        all.duels.retain(|duel| count <= MAX_ALL_PAIRS && main.find(duel.places()).is_none());
        Self { main, others: all, verdict }
    }
}

/// Sets the first against the second and the last.
fn winner<'f>(
    field: &Field<'_>,
    ranking: &[usize],
    duel: impl Fn((usize, usize)) -> Option<Duel<'f>>,
) -> String {
    let Some((&first, rest)) = ranking.split_first().filter(|_| !field.instances.is_empty()) else {
        return "No run is done yet.".into();
    };
    let best = &field.entrants[first];
    let finished = best.cells.iter().filter(|cell| cell.is_finished).count();
    let Some(runner_up) = rest.first().and_then(|&second| duel((second, first))) else {
        let all = counted(field.instances.len(), "instance");
        return format!(
            "Only {} was run, and it finished {} of {all}.",
            best.name,
            grouped(finished)
        );
    };
    if finished == 0 {
        return "No algorithm finished an instance.".into();
    }
    if runner_up.shared > 0 && runner_up.overall.games() == 0 {
        let (second, noun) = (
            &runner_up.challenger.name,
            field.figures.first().map_or("figure", |figure| figure.noun),
        );
        return format!(
            "{} and {second} finished as many instances. They cannot be ranked, as one does not report its {noun}.",
            best.name
        );
    }
    let lead = match runner_up.result() {
        Ordering::Less if runner_up.is_clear() => "did best",
        Ordering::Less if runner_up.is_unanimous() => "came first, on too few instances to be sure",
        Ordering::Equal if runner_up.overall.games() > 0 => "shared first place",
        _ => "came first, but not clearly",
    };
    let sentence =
        format!("{} {lead}: {} {}.", best.name, runner_up.challenger.name, runner_up.clause());
    match rest[1..].last().and_then(|&last| duel((last, first))) {
        Some(last) => {
            format!("{sentence} Last came {}, which {}.", last.challenger.name, last.clause())
        }
        None => sentence,
    }
}

/// Which of several entrants differ from the baseline beyond chance. Where answers differ in merit,
/// a cost alone makes none better or worse.
fn against_baseline(field: &Field<'_>, duels: &[Duel<'_>]) -> Option<String> {
    let [Duel { rival, .. }, _, ..] = duels else { return None };
    let merit = field.outline.merit.as_ref();
    let is_clear = |duel: &&Duel<'_>| {
        duel.is_clear() && (merit.is_none() || duel.sign.is_some_and(Test::is_significant))
    };
    let rival = merit
        .map_or_else(|| rival.name.clone(), |merit| format!("{} in {}", rival.name, merit.shown));
    let parts = [(Ordering::Greater, "better"), (Ordering::Less, "worse")].map(|(result, word)| {
        let clear = duels.iter().filter(is_clear).filter(|duel| duel.result() == result);
        let names: Vec<_> = clear.map(|duel| duel.challenger.name.as_str()).collect();
        (!names.is_empty()).then(|| format!("Clearly {word} than {rival}: {}.", names.join(", ")))
    });
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    Some(if parts.is_empty() {
        format!("None clearly differs from {rival}.")
    } else {
        parts.join(" ")
    })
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
            _ if duels.iter().all(|duel| duel.shared == 0) => {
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
