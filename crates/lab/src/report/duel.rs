//! Two entrants head to head, on the instances on which both ran.

use std::cmp::Ordering;

use crate::intervals::Tally;

use super::field::{Cell, Entrant, Field};
use super::statistics::Ratio;

/// How a challenger fares against a rival.
pub(super) struct Duel<'f> {
    field: &'f Field<'f>,
    pub(super) challenger: &'f Entrant<'f>,
    pub(super) rival: &'f Entrant<'f>,
    /// The instances that each finished.
    finished: [u64; 2],
    /// A win is an instance that only the challenger finished.
    by_finishing: Tally,
    /// Of the instances that both finished, a win is one with the better answer.
    by_merit: Tally,
    /// A win is finishing alone, or else the better answer; where answers cannot differ in merit,
    /// the lower first figure.
    pub(super) overall: Tally,
    /// For each figure, the challenger's as a multiple of the rival's.
    pub(super) ratios: Vec<Option<Ratio>>,
}

fn count(tally: &mut Tally, result: Ordering) {
    match result {
        Ordering::Greater => tally.wins += 1,
        Ordering::Equal => tally.draws += 1,
        Ordering::Less => tally.losses += 1,
    }
}

/// Whether wins and losses differ by more than chance explains: a sign test at 5 %, by the normal
/// approximation with its correction for continuity.
fn is_lopsided(Tally { wins, losses, .. }: Tally) -> bool {
    wins.abs_diff(losses) as f64 - 1.0 > 1.96 * ((wins + losses) as f64).sqrt()
}

impl<'f> Duel<'f> {
    pub(super) fn new(field: &'f Field<'f>, challenger: usize, rival: usize) -> Self {
        let [challenger, rival] = [challenger, rival].map(|place| &field.entrants[place]);
        let pairs = || {
            let all = challenger.cells.iter().zip(&rival.cells);
            all.filter(|(own, other)| !own.rows.is_empty() && !other.rows.is_empty())
        };
        let (mut finished, [mut by_finishing, mut by_merit, mut overall]) =
            ([0; 2], [Tally::default(); 3]);
        for (own, other) in pairs() {
            finished = [
                finished[0] + u64::from(own.is_finished),
                finished[1] + u64::from(other.is_finished),
            ];
            let finishing = own.is_finished.cmp(&other.is_finished);
            let compare = |of: fn(&Cell<'_>) -> Option<f64>| {
                of(own).zip(of(other)).map_or(Ordering::Equal, |(own, other)| own.total_cmp(&other))
            };
            let (merit, cost) =
                (compare(|cell| cell.merit), compare(|cell| cell.value(0)).reverse());
            count(&mut by_finishing, finishing);
            if own.is_finished && other.is_finished {
                count(&mut by_merit, merit);
            }
            count(
                &mut overall,
                finishing.then(if field.outline.merit.is_some() { merit } else { cost }),
            );
        }
        let ratio = |figure| {
            Ratio::new(
                pairs().filter_map(|(own, other)| own.value(figure).zip(other.value(figure))),
            )
        };
        let ratios = (0..field.figures.len()).map(ratio).collect();
        Self { field, challenger, rival, finished, by_finishing, by_merit, overall, ratios }
    }

    fn first_ratio(&self) -> Option<Ratio> {
        *self.ratios.first()?
    }

    /// Greater if the challenger is ahead. Finishing counts first, then merit, then the first figure.
    pub(super) fn result(&self) -> Ordering {
        let by_cost =
            self.first_ratio().map_or(Ordering::Equal, |ratio| 1.0_f64.total_cmp(&ratio.mean));
        self.finished[0]
            .cmp(&self.finished[1])
            .then(self.by_merit.wins.cmp(&self.by_merit.losses))
            .then(by_cost)
    }

    /// Whether that result is beyond chance. A slight lead in finishing is, if the first figure
    /// clearly agrees with it.
    pub(super) fn is_clear(&self) -> bool {
        let costs_agree = self
            .first_ratio()
            .is_some_and(|ratio| ratio.is_clear() && (ratio.mean < 1.0) == self.result().is_gt());
        if self.by_merit.wins == self.by_merit.losses {
            is_lopsided(self.by_finishing) || costs_agree
        } else {
            is_lopsided(self.by_finishing)
                || self.finished[0] == self.finished[1] && is_lopsided(self.by_merit)
        }
    }

    /// How the challenger differs, as the rest of a sentence that begins with its name.
    pub(super) fn clause(&self) -> String {
        let mut parts = Vec::new();
        if self.finished[0] != self.finished[1] {
            let [own, other] = self.finished.map(crate::text::grouped);
            let all = crate::text::counted(self.overall.games(), "instance");
            parts.push(format!("finished {own} of {all}, against {other}"));
        }
        let Tally { wins, losses, .. } = self.by_merit;
        if let Some(merit) = self.field.outline.merit.as_ref().filter(|_| wins + losses > 0) {
            let all = crate::text::counted(self.by_merit.games(), "instance");
            parts.push(format!(
                "had the worse {} on {losses} of {all} and the better on {wins}",
                merit.shown
            ));
        } else if let Some(ratio) = self.first_ratio() {
            let common = if parts.is_empty() { "" } else { " where both finished" };
            parts.push(format!("needed {ratio} the {}{common}", self.field.figures[0].noun));
        }
        match self.overall.games() {
            0 => "has no instance in common with it".into(),
            _ if parts.is_empty() => "did just as well".into(),
            _ => parts.join(", and "),
        }
    }
}
