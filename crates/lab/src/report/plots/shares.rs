//! Plots of the shares of instances that were solved or won.

use super::picture;
use crate::report::chart::{self, Share, extremes};
use crate::report::document::Picture;
use crate::report::duel::Duel;
use crate::report::field::Field;
use crate::row::Ending;
use crate::text::{counted, grouped};

fn with_stopped(note: String, runs: usize) -> String {
    if runs == 0 { note } else { format!("{note}; {} stopped", counted(runs, "run")) }
}

/// Only where the shares differ, or a limit stopped a run.
pub(super) fn solved(field: &Field<'_>) -> Option<Picture> {
    let shares = field.entrants.iter().filter_map(|entrant| {
        let (value, interval) = entrant.solved()?;
        let note = with_stopped(format!("{:.1} %", value * 100.0), entrant.stopped());
        Some(Share {
            name: &entrant.name,
            note,
            value,
            interval,
            stopped: entrant.share(Ending::Stopped)?,
        })
    });
    let shares: Vec<_> = shares.collect();
    let (low, high) = extremes(shares.iter().map(|share| share.value))?;
    let caption = "The share of the instances that each solved, with its 95 % interval.";
    (low < high || shares.iter().any(|share| share.stopped > 0.0))
        .then(|| picture("solved", "Solved", caption, |title| chart::bars(title, &shares)))
}

/// What the challengers of the `duels` are set against.
pub(super) fn rival<'f>(duels: &[Duel<'f>]) -> Option<&'f str> {
    let first = duels.first()?.rival;
    let is_shared = duels.iter().all(|duel| duel.rival.place == first.place);
    Some(if is_shared { &first.name } else { "itself in the first folder" })
}

/// Only where answers differ in merit.
pub(super) fn win_rates(field: &Field<'_>, duels: &[Duel<'_>]) -> Option<Picture> {
    let (merit, rival) = (&field.outline.merit.as_ref()?.shown, rival(duels)?);
    let shares = duels.iter().filter(|duel| duel.overall.games() > 0).map(|duel| {
        let tally = duel.overall;
        let [won, tied, lost] = [tally.wins, tally.draws, tally.losses].map(grouped);
        let note = with_stopped(format!("{won} won, {tied} tied, {lost} lost"), duel.stopped);
        Share {
            name: &duel.challenger.name,
            note,
            value: tally.score(),
            interval: tally.interval(),
            stopped: 0.0,
        }
    });
    let shares: Vec<_> = shares.collect();
    let caption = format!(
        "How often each has a better {merit} than {rival}, a tie counting half, with its 95 % interval."
    );
    let axis = format!("win rate against {rival} (%)");
    (!shares.is_empty()).then(|| {
        picture("win-rates", "Win rates", &caption, |title| chart::win_rates(title, &axis, &shares))
    })
}
