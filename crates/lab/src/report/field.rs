//! The rows of one comparison, laid out by entrant and instance.

use std::collections::HashMap;

use crate::text::counted;

use super::Results;
use super::statistics::{mean, median};
use crate::figure::Figure;
use crate::folder::Example;
use crate::outline::Outline;
use crate::row::{Ending, Row};

/// One comparison, from one folder or matched across several.
pub(super) struct Field<'a> {
    /// That of the first folder that has it.
    pub(super) outline: &'a Outline,
    pub(super) figures: Vec<Figure<'a>>,
    /// The first row of each instance, which has its name and size.
    pub(super) instances: Vec<&'a Row>,
    pub(super) entrants: Vec<Entrant<'a>>,
    pub(super) example: Option<&'a Example>,
    /// The outline in each folder that has it, with the folder's place.
    pub(super) sides: Vec<(usize, &'a Outline)>,
}

/// An algorithm with its settings and threads, in one folder.
pub(super) struct Entrant<'a> {
    pub(super) name: String,
    /// The name without the folder's letter.
    pub(super) method: String,
    pub(super) side: usize,
    /// Its runs of each instance.
    pub(super) cells: Vec<Cell<'a>>,
}

/// The repeats of one run.
#[derive(Clone, Default)]
pub(super) struct Cell<'a> {
    pub(super) rows: Vec<&'a Row>,
    /// Whether most of them finished.
    pub(super) is_finished: bool,
    /// If so, the median of each figure over those, and their mean merit.
    pub(super) values: Vec<Option<f64>>,
    pub(super) merit: Option<f64>,
}

/// The letter by which a report of several folders calls one.
pub(super) fn letter(side: usize) -> char {
    char::from(b'A' + side as u8)
}

impl<'a> Field<'a> {
    /// The comparisons of all folders. Those of one question are matched by title, or else in order.
    pub(super) fn all(folders: &'a [Results<'a>]) -> Vec<Self> {
        let mut groups: Vec<Vec<(usize, usize)>> = Vec::new();
        let outline = |&(side, place): &(usize, usize)| &folders[side].manifest.comparisons[place];
        for (side, folder) in folders.iter().enumerate() {
            let mut left: Vec<_> =
                (0..folder.manifest.comparisons.len()).map(|place| (side, place)).collect();
            for by_title in [true, false] {
                left.retain(|member| {
                    let partner = groups.iter_mut().find(|group| {
                        let (own, other) = (outline(member), outline(&group[0]));
                        group.iter().all(|&(taken, _)| taken != side)
                            && (&own.game, &own.question) == (&other.game, &other.question)
                            && (!by_title || own.title == other.title)
                    });
                    partner.map(|group| group.push(*member)).is_none()
                });
            }
            groups.extend(left.into_iter().map(|member| vec![member]));
        }
        let mut rows: HashMap<_, Vec<&Row>> = HashMap::new();
        for (side, folder) in folders.iter().enumerate() {
            for &row in folder.rows.iter().filter(|row| row.shard.is_none()) {
                rows.entry((side, row.comparison.wrapping_sub(1))).or_default().push(row);
            }
        }
        groups.iter().map(|group| Self::new(folders, group, &rows)).collect()
    }

    fn new(
        folders: &'a [Results<'a>],
        members: &[(usize, usize)],
        rows: &HashMap<(usize, usize), Vec<&'a Row>>,
    ) -> Self {
        let sides: Vec<_> = members
            .iter()
            .map(|&(side, place)| (side, &folders[side].manifest.comparisons[place]))
            .collect();
        let (outline, (first_side, first_place)) = (sides[0].1, members[0]);
        let (mut instances, mut places, mut entrants) = (Vec::new(), HashMap::new(), Vec::new());
        let shows_threads = sides.iter().any(|(_, outline)| outline.threads.len() > 1);
        for (member, &(side, own)) in members.iter().zip(&sides) {
            let mut seats = HashMap::new();
            for (algorithm, &threads) in own
                .algorithms
                .iter()
                .flat_map(|name| own.threads.iter().map(move |count| (name, count)))
            {
                let method = if shows_threads {
                    format!("{algorithm} on {}", counted(threads, "thread"))
                } else {
                    algorithm.clone()
                };
                let name = if folders.len() > 1 {
                    format!("{method} ({})", letter(side))
                } else {
                    method.clone()
                };
                seats.insert((algorithm, threads), entrants.len());
                entrants.push(Entrant { name, method, side, cells: Vec::new() });
            }
            for &row in rows.get(member).into_iter().flatten() {
                let Some(&seat) = seats.get(&(&row.algorithm, row.threads)) else { continue };
                // An instance that kept its name but changed is another one.
                let place = *places.entry((&row.instance, &row.digest)).or_insert_with(|| {
                    instances.push(row);
                    instances.len() - 1
                });
                let cells = &mut entrants[seat].cells;
                cells.resize(instances.len(), Cell::default());
                cells[place].rows.push(row);
            }
        }
        let figures: Vec<_> = outline.figures.iter().map(|name| Figure::new(name)).collect();
        for entrant in &mut entrants {
            entrant.cells.resize(instances.len(), Cell::default());
            for cell in &mut entrant.cells {
                cell.sum_up(&figures, outline);
            }
        }
        let example = folders[first_side]
            .examples
            .iter()
            .find(|example| example.comparison == first_place + 1);
        Self { outline, figures, instances, entrants, example, sides }
    }

    /// Answers that failed their check, panics, and finished runs that contradict each other.
    pub(super) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (place, instance) in self.instances.iter().enumerate() {
            let runs = self.entrants.iter().flat_map(|entrant| {
                entrant.cells[place].rows.iter().map(move |row| (&entrant.name, row))
            });
            let mut first = None;
            for (name, row) in runs {
                let mut add = |what| {
                    faults.push(format!(
                        "{}, instance {:?}: {what}",
                        self.outline.title, instance.instance
                    ));
                };
                if row.status.is_fault() {
                    let verb = if row.status == Ending::Wrong {
                        "gave a wrong answer"
                    } else {
                        "panicked"
                    };
                    add(format!("{name} {verb}: {}", row.error.as_deref().unwrap_or_default()));
                } else if row.status.is_finished() {
                    let (first_name, first_row) = *first.get_or_insert((name, row));
                    if let Some(what) = contradiction(first_row, row, &self.outline.exact) {
                        add(format!("{first_name} and {name} disagree on the {what}"));
                    }
                }
            }
        }
        faults.dedup();
        faults
    }
}

fn contradiction(a: &Row, b: &Row, exact: &[String]) -> Option<String> {
    if a.status != b.status {
        return Some(format!("status: {} against {}", a.status, b.status));
    }
    exact.iter().find_map(|name| {
        let [a, b] = [a, b].map(|row| row.measures.get(name).unwrap_or(&serde_json::Value::Null));
        (a != b).then(|| format!("{name}: {a} against {b}"))
    })
}

impl<'a> Entrant<'a> {
    pub(super) fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.cells.iter().flat_map(|cell| cell.rows.iter().copied())
    }

    /// The cells of the instances on which it ran.
    pub(super) fn tried(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| !cell.rows.is_empty())
    }

    /// A figure on each instance that it finished.
    pub(super) fn values(&self, figure: usize) -> impl Iterator<Item = f64> {
        self.cells.iter().filter_map(move |cell| cell.value(figure))
    }

    /// The instances that it solved, where each repeat is its part of one, and those that it tried.
    pub(super) fn solved(&self) -> (f64, u64) {
        let share = |cell: &Cell<'_>| {
            mean(cell.rows.iter().map(|row| (row.status == Ending::Solved).into()))
        };
        (
            self.tried().filter_map(share).fold(0.0, |sum, share| sum + share),
            self.tried().count() as u64,
        )
    }
}

impl Cell<'_> {
    fn sum_up(&mut self, figures: &[Figure<'_>], outline: &Outline) {
        let finished = || self.rows.iter().filter(|row| row.status.is_finished());
        self.is_finished = 2 * finished().count() > self.rows.len();
        if self.is_finished {
            self.values = figures
                .iter()
                .map(|figure| median(finished().filter_map(|row| figure.of(row))))
                .collect();
            self.merit = outline
                .merit
                .as_ref()
                .and_then(|merit| mean(finished().filter_map(|row| row.number(&merit.rank))));
        }
    }

    pub(super) fn value(&self, figure: usize) -> Option<f64> {
        *self.values.get(figure)?
    }
}
