//! The tables with a row for each pair of algorithms.

use crate::report::duel::Duel;
use crate::report::field::Field;
use crate::report::significance::Test;
use crate::report::standings::Pairs;
use crate::report::statistics::significant;
use crate::report::table::{Entry, Layout, Table, with_interval};
use crate::text::{counted, grouped};

/// A rival that all the duels share is named once, in the first heading.
fn by_pair(duels: &[Duel<'_>], name: &str, title: &str, note: String) -> Table {
    let mut table = Table::new(name, title, note);
    table.text("algorithm", Layout::Name, duels.iter().map(|duel| &duel.challenger.name));
    table.text("against", Layout::Name, duels.iter().map(|duel| &duel.rival.name));
    let rival = duels.first().map(|duel| duel.rival);
    if let Some(rival) =
        rival.filter(|rival| duels.iter().all(|duel| duel.rival.place == rival.place))
    {
        table.columns[0].title = format!("against {}", rival.name);
        table.columns[1].layout = Layout::Hidden;
    }
    table
}

pub(super) fn ratios(field: &Field<'_>, Pairs { duels, .. }: &Pairs<'_>) -> Table {
    let note = "Each figure as a multiple of the other algorithm's, over the pairs: the instances that both finished.";
    let mut table = by_pair(duels, "ratios", "Paired ratios", note.into());
    for (place, figure) in field.figures.iter().enumerate() {
        let entries = duels.iter().map(|duel| {
            let ratio = duel.ratios[place]?;
            let spread =
                ratio.interval.map(|ends| format!("({})", ends.map(significant).join("–")));
            let values = [ratio.mean].into_iter().chain(ratio.interval.into_iter().flatten());
            Some(Entry { spread, ..Entry::new(format!("{}×", significant(ratio.mean)), values) })
        });
        table.numbers(figure.noun, with_interval(&format!("{}_ratio", figure.name)), entries);
    }
    let pairs = |duel: &Duel<'_>| duel.ratios.iter().flatten().map(|ratio| ratio.pairs).max();
    table.numbers(
        "pairs",
        ["pairs"],
        duels.iter().map(|duel| Entry::count(pairs(duel).unwrap_or(0))),
    );
    table
}

pub(super) fn tests(field: &Field<'_>, Pairs { duels, family }: &Pairs<'_>) -> Table {
    let first = field.figures.first().map_or("", |figure| figure.noun);
    let decider = match &field.outline.merit {
        Some(merit) => format!("the better {}", merit.shown),
        None => format!("the lower figure for {first}"),
    };
    let correction = match family {
        0 | 1 => String::new(),
        _ => format!(" Each p is corrected for {} by Holm's method.", counted(family, "pair")),
    };
    let note = format!(
        "An instance is won by finishing it alone, or else by {decider}, and a tie is half a win. \
         The sign test is of wins and losses, and Wilcoxon's signed-rank test of the {first}.{correction}"
    );
    let mut table = by_pair(duels, "tests", "Win rates and tests", note);
    let counts = duels.iter().map(|duel| {
        let counts = [duel.overall.wins, duel.overall.draws, duel.overall.losses];
        Entry::new(counts.map(grouped).join("–"), counts)
    });
    table.numbers("won–tied–lost", ["won", "tied", "lost"], counts);
    let rates = duels.iter().map(|Duel { overall, .. }| {
        (overall.games() > 0).then(|| Entry::share(overall.score(), overall.interval()))
    });
    table.numbers("win rate", with_interval("win_rate"), rates);
    let p =
        |test: Option<Test>| test.map(|test| Entry::new(test.shown(), [test.p, test.corrected]));
    table.numbers("sign p", ["sign_p", "sign_p_holm"], duels.iter().map(|duel| p(duel.sign)));
    let signed_ranks = duels.iter().map(|duel| p(duel.signed_rank));
    // Beside wins by merit, it would be taken for a test of those.
    let of = field.outline.merit.as_ref().map(|_| format!(", {first}")).unwrap_or_default();
    table.numbers(format!("Wilcoxon p{of}"), ["wilcoxon_p", "wilcoxon_p_holm"], signed_ranks);
    table
}
