//! Two entrants head to head, on the instances on which both ran.

use std::cmp::Ordering;

use super::field::{Cell, Entrant, Field};
use super::significance::Test;
use super::statistics::Ratio;
use crate::intervals::Tally;
use crate::text::{counted, grouped};

/// How a challenger fares against a rival.
#[derive(Clone)]
pub(super) struct Duel<'f> {
    field: &'f Field<'f>,
    pub(super) challenger: &'f Entrant<'f>,
    pub(super) rival: &'f Entrant<'f>,
    /// The instances on which both ran.
    pub(super) shared: u64,
    /// Those that each finished.
    finished: [u64; 2],
    /// The runs of those instances, by either, that a limit stopped.
    pub(super) stopped: usize,
    /// Of the instances that both finished, a win is one with the better answer.
    by_merit: Tally,
    /// A win is finishing alone, or else the better answer; where answers cannot differ in merit,
    /// the lower first figure. An instance that lacks what would decide it is left out.
    pub(super) overall: Tally,
    /// For each figure, the challenger's as a multiple of the rival's.
    pub(super) ratios: Vec<Option<Ratio>>,
    /// The sign test of `overall`.
    pub(super) sign: Option<Test>,
    /// The signed-rank test of the first figure.
    pub(super) signed_rank: Option<Test>,
}

fn count(tally: &mut Tally, result: Option<Ordering>) {
    match result {
        Some(Ordering::Greater) => tally.wins += 1,
        Some(Ordering::Equal) => tally.draws += 1,
        Some(Ordering::Less) => tally.losses += 1,
        None => {}
    }
}

/// By how much `own` has the lower first figure. These rank as the logarithms of the ratios do, but
/// allow a zero, and finishing alone outranks them all.
fn advantage(own: &Cell<'_>, other: &Cell<'_>) -> Option<f64> {
    match (own.is_finished, other.is_finished) {
        (true, true) => {
            let (own, other) = (own.value(0)?, other.value(0)?);
            Some((other - own) / (other.abs() + own.abs()).max(f64::MIN_POSITIVE))
        }
        (true, false) => Some(2.0),
        (false, true) => Some(-2.0),
        (false, false) => Some(0.0),
    }
}

impl<'f> Duel<'f> {
    pub(super) fn new(field: &'f Field<'f>, challenger: usize, rival: usize) -> Self {
        let [challenger, rival] = [challenger, rival].map(|place| &field.entrants[place]);
        let (mut shared, mut finished, mut stopped, mut advantages) = (0, [0; 2], 0, Vec::new());
        let [mut by_merit, mut overall] = [Tally::default(); 2];
        for (own, other) in challenger.paired_with(rival) {
            shared += 1;
            finished[0] += u64::from(own.is_finished);
            finished[1] += u64::from(other.is_finished);
            stopped += own.stopped + other.stopped;
            let advantage = advantage(own, other);
            advantages.extend(advantage);
            if field.outline.merit.is_some() && own.is_finished && other.is_finished {
                let merit = own.merit.zip(other.merit).map(|(own, other)| own.total_cmp(&other));
                count(&mut by_merit, merit);
                count(&mut overall, merit);
            } else {
                count(&mut overall, advantage.and_then(|advantage| advantage.partial_cmp(&0.0)));
            }
        }
        let ratio = |figure| {
            let pairs = challenger.paired_with(rival);
            Ratio::new(pairs.filter_map(|(own, other)| own.value(figure).zip(other.value(figure))))
        };
        Self {
            field,
            challenger,
            rival,
            shared,
            finished,
            stopped,
            by_merit,
            overall,
            ratios: (0..field.figures.len()).map(ratio).collect(),
            sign: (overall.games() > 0).then(|| Test::sign(overall)),
            signed_rank: (!advantages.is_empty()).then(|| Test::signed_rank(advantages)),
        }
    }

    /// The same duel from the rival's side.
    pub(super) fn reversed(&self) -> Self {
        let reversed = |tally: Tally| Tally { wins: tally.losses, losses: tally.wins, ..tally };
        Self {
            challenger: self.rival,
            rival: self.challenger,
            finished: [self.finished[1], self.finished[0]],
            by_merit: reversed(self.by_merit),
            overall: reversed(self.overall),
            ratios: self.ratios.iter().map(|ratio| ratio.map(Ratio::inverse)).collect(),
            sign: self.sign.map(Test::reversed),
            signed_rank: self.signed_rank.map(Test::reversed),
            ..*self
        }
    }

    /// The places of the challenger and the rival among the entrants.
    pub(super) fn places(&self) -> (usize, usize) {
        (self.challenger.place, self.rival.place)
    }

    fn first_ratio(&self) -> Option<Ratio> {
        *self.ratios.first()?
    }

    /// Greater if the challenger is ahead. Finishing counts first, then merit, then the first figure.
    pub(super) fn result(&self) -> Ordering {
        let by_cost = match (self.first_ratio(), self.signed_rank) {
            (Some(ratio), _) => 1.0_f64.total_cmp(&ratio.mean),
            (None, test) => test.map_or(Ordering::Equal, |test| test.direction),
        };
        self.finished[0]
            .cmp(&self.finished[1])
            .then(self.by_merit.wins.cmp(&self.by_merit.losses))
            .then(by_cost)
    }

    fn differs_in_merit(&self) -> bool {
        self.by_merit.wins + self.by_merit.losses > 0
    }

    /// The test that bears on the result, unless it leans the other way.
    fn test(&self) -> Option<Test> {
        let test = if self.differs_in_merit() { self.sign } else { self.signed_rank };
        test.filter(|test| test.direction != self.result().reverse())
    }

    /// Whether the result is beyond chance.
    pub(super) fn is_clear(&self) -> bool {
        self.test().is_some_and(Test::is_significant)
    }

    /// Whether one of the two won every instance.
    pub(super) fn is_unanimous(&self) -> bool {
        self.shared > 0 && self.overall.wins.max(self.overall.losses) == self.shared
    }

    /// How the challenger differs, as the rest of a sentence that begins with its name.
    pub(super) fn clause(&self) -> String {
        let mut parts = Vec::new();
        if self.finished[0] != self.finished[1] {
            let ([own, other], all) =
                (self.finished.map(grouped), counted(self.shared, "instance"));
            parts.push(format!("finished {own} of {all}, against {other}"));
        }
        if let Some(merit) = self.field.outline.merit.as_ref().filter(|_| self.differs_in_merit()) {
            let [wins, losses] = [self.by_merit.wins, self.by_merit.losses].map(grouped);
            let (merit, all) = (&merit.shown, counted(self.by_merit.games(), "instance"));
            parts.push(format!(
                "had the worse {merit} on {losses} of {all} and the better on {wins}"
            ));
        } else if let Some(ratio) = self.first_ratio() {
            let common = if parts.is_empty() { "" } else { " where both finished" };
            parts.push(format!("needed {ratio} the {}{common}", self.field.figures[0].noun));
        } else if let Some(figure) = self.field.figures.first().filter(|_| parts.is_empty()) {
            let Tally { wins, losses, .. } = self.overall;
            let ([more, less], noun) = ([losses, wins].map(grouped), figure.noun);
            let all = counted(self.shared, "instance");
            parts.extend(
                (wins + losses > 0)
                    .then(|| format!("needed more {noun} on {more} of {all} and less on {less}")),
            );
        }
        match (self.shared, self.test().map(Test::shown)) {
            (0, _) => "has no instance in common with it".into(),
            _ if self.overall.games() == 0 => "has no figure to set against it".into(),
            _ if parts.is_empty() => "did just as well".into(),
            (_, None) => parts.join(", and "),
            (_, Some(p)) if p.starts_with('<') => format!("{}, p {p}", parts.join(", and ")),
            (_, Some(p)) => format!("{}, p = {p}", parts.join(", and ")),
        }
    }
}
