//! Plots of what the runs cost.

use std::collections::BTreeMap;

use super::{cost_lines, picture};
use crate::report::chart::{self, Axis, Coordinate, Series, Stopped};
use crate::report::document::Picture;
use crate::report::duel::Duel;
use crate::report::field::{Cell, Entrant, Field};
use crate::report::statistics::median;
use crate::row::Ending;

fn series<'f>(entrant: &'f Entrant<'_>) -> Series<'f> {
    Series { name: &entrant.name, pen: entrant.place, ..Series::default() }
}

pub(super) fn cactus(field: &Field<'_>) -> Option<Picture> {
    let series = field.entrants.iter().map(|entrant| {
        let mut values: Vec<_> = entrant.values(0).collect();
        values.sort_unstable_by(f64::total_cmp);
        // The stopped instances would have come next.
        let [finished, stopped] = [
            |cell: &&Cell<'_>| cell.is_finished,
            |cell: &&Cell<'_>| !cell.is_finished && cell.stopped > 0,
        ]
        .map(|is_one| entrant.cells.iter().filter(is_one).count() as f64);
        Series {
            points: (1..).map(f64::from).zip(values).collect(),
            stopped: vec![Stopped {
                span: (finished, finished + stopped),
                runs: entrant.stopped(),
            }],
            ..series(entrant)
        }
    });
    let (figure, x) =
        (field.figures[0], Axis::linear("instances finished", (0.0, field.instances.len() as f64)));
    let lines = cost_lines(field, figure, x, series.collect())?;
    let caption = format!(
        "How many instances each finished within so much {} apiece. Lower and further right is better.",
        figure.noun
    );
    Some(picture("cactus", "Cactus", &caption, |title| lines.draw(title)))
}

pub(super) fn growth(field: &Field<'_>, place: usize) -> Option<Picture> {
    let x =
        Axis::over(&field.outline.size_unit, field.instances.iter().map(|row| row.size as f64))?;
    let series = field.entrants.iter().map(|entrant| {
        let mut by_size: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (cell, instance) in entrant.cells.iter().zip(&field.instances) {
            if !cell.rows.is_empty() {
                by_size.entry(instance.size).or_default().push(cell);
            }
        }
        let mut series = series(entrant);
        for (size, cells) in by_size {
            // Leaving out the unfinished ones would flatter it just where it fails.
            let values = cells.iter().map(|cell| cell.value(place).unwrap_or(f64::INFINITY));
            let (size, runs) = (size as f64, cells.iter().map(|cell| cell.stopped).sum());
            series.points.extend(median(values).map(|median| (size, median)));
            series.stopped.push(Stopped { span: (size, size), runs });
        }
        series
    });
    let figure = field.figures[place];
    let lines = cost_lines(field, figure, x, series.collect())?;
    let (file, title) = (format!("growth-{}", figure.name), format!("Growth of {}", figure.noun));
    let caption = "The median at each size at which an algorithm finished most instances.";
    Some(picture(&file, &title, caption, |title| lines.draw(title)))
}

pub(super) fn scatter(field: &Field<'_>, duel: &Duel<'_>) -> Option<Picture> {
    let (figure, [across, up]) = (field.figures[0], [duel.rival, duel.challenger]);
    let coordinate = |cell: &Cell<'_>| match cell.status()? {
        _ if cell.is_finished => cell.value(0).map(Coordinate::Finished),
        Ending::Stopped => Some(Coordinate::Stopped),
        _ => Some(Coordinate::Unfinished),
    };
    let pairs = across.paired_with(up).filter_map(|(x, y)| Some([coordinate(x)?, coordinate(y)?]));
    let pairs: Vec<_> = pairs.collect();
    let axis = |entrant: &Entrant<'_>| {
        let values = pairs.iter().flatten().filter_map(|&coordinate| match coordinate {
            Coordinate::Finished(value) => Some(value),
            _ => None,
        });
        Axis::of_figure(figure, &format!(" of {}", entrant.name), values)
    };
    let axes = [axis(across)?, axis(up)?];
    let mut caption =
        format!("A marker an instance. Below the diagonal, {} has the lower figure.", up.name);
    if pairs.iter().flatten().any(|coordinate| !matches!(coordinate, Coordinate::Finished(_))) {
        caption += " One in a grey band was not finished by the algorithm whose axis ends there.";
    }
    if pairs.len() > chart::MAX_MARKERS {
        caption += " Markers that lie close together are drawn as one.";
    }
    let title = format!("{} against {}", up.name, across.name);
    Some(picture("scatter", &title, &caption, |title| {
        chart::scatter(title, &axes, up.place, &pairs)
    }))
}
