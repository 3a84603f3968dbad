//! The rows of one comparison, laid out by entrant and instance.

use std::collections::HashMap;

use crate::text::counted;

use super::Results;
use super::statistics::{mean, median};
use crate::figure::Figure;
use crate::folder::Example;
use crate::intervals::Interval;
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
    /// Whether the report is of several folders.
    has_letters: bool,
}

/// An algorithm with its settings and threads, in one folder.
pub(super) struct Entrant<'a> {
    pub(super) name: String,
    /// The name without the folder's letter.
    pub(super) method: String,
    /// The name without the threads too.
    pub(super) algorithm: &'a str,
    pub(super) threads: u16,
    pub(super) side: usize,
    /// Its place among the entrants.
    pub(super) place: usize,
    /// That of its own folder.
    outline: &'a Outline,
    /// Its runs of each instance.
    pub(super) cells: Vec<Cell<'a>>,
}

/// The repeats of one run.
#[derive(Clone, Default)]
pub(super) struct Cell<'a> {
    pub(super) rows: Vec<&'a Row>,
    /// Whether most of them finished.
    pub(super) is_finished: bool,
    /// How many a limit stopped.
    pub(super) stopped: usize,
    /// If it is finished, the median of each figure, and the mean merit of the finished runs.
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
        let mut field = Self {
            outline,
            figures: outline.figures.iter().map(|name| Figure::new(name)).collect(),
            instances: Vec::new(),
            entrants: Vec::new(),
            example: folders[first_side]
                .examples
                .iter()
                .find(|example| example.comparison == first_place + 1),
            sides: sides.clone(),
            has_letters: folders.len() > 1,
        };
        let mut places = HashMap::new();
        for (member, (side, own)) in members.iter().zip(sides) {
            let mut seats = HashMap::new();
            for algorithm in &own.algorithms {
                for &threads in &own.threads {
                    seats.insert((algorithm, threads), field.entrants.len());
                    field.entrants.push(Entrant {
                        name: field.name(algorithm, Some(threads), side),
                        method: field.method(algorithm, Some(threads)),
                        algorithm,
                        threads,
                        side,
                        place: field.entrants.len(),
                        outline: own,
                        cells: Vec::new(),
                    });
                }
            }
            for &row in rows.get(member).into_iter().flatten() {
                let Some(&seat) = seats.get(&(&row.algorithm, row.threads)) else { continue };
                // An instance that kept its name but changed is another one.
                let place = *places.entry((&row.instance, &row.digest)).or_insert_with(|| {
                    field.instances.push(row);
                    field.instances.len() - 1
                });
                let cells = &mut field.entrants[seat].cells;
                cells.resize(field.instances.len(), Cell::default());
                cells[place].rows.push(row);
            }
        }
        for entrant in &mut field.entrants {
            entrant.cells.resize(field.instances.len(), Cell::default());
            for cell in &mut entrant.cells {
                cell.sum_up(&field.figures, outline);
            }
        }
        field
    }

    /// An algorithm, with its threads if several counts are compared.
    fn method(&self, algorithm: &str, threads: Option<u16>) -> String {
        match threads.filter(|_| self.sides.iter().any(|(_, own)| own.threads.len() > 1)) {
            Some(threads) => format!("{algorithm} on {}", counted(threads, "thread")),
            None => algorithm.into(),
        }
    }

    /// The same, with its folder's letter if there are several.
    pub(super) fn name(&self, algorithm: &str, threads: Option<u16>, side: usize) -> String {
        let method = self.method(algorithm, threads);
        if self.has_letters { format!("{method} ({})", letter(side)) } else { method }
    }

    /// The entrant that the experiment names as its baseline.
    pub(super) fn baseline(&self) -> Option<&Entrant<'a>> {
        let name = self.outline.baseline.as_ref()?;
        self.entrants.iter().find(|entrant| entrant.algorithm == name)
    }

    /// The limit on a figure, if all runs had the same, and one came to it.
    pub(super) fn limit_reached(&self, figure: Figure<'_>) -> Option<f64> {
        let limit = figure.limit(self.outline);
        let is_shared =
            self.sides.iter().all(|(_, own)| own.shards == 1 && figure.limit(own) == limit);
        let mut rows = self.entrants.iter().flat_map(Entrant::rows);
        limit.filter(|_| is_shared && rows.any(|row| row.limit == figure.limited_by()))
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

    /// A checker cannot confirm that there is no solution, nor an exact measure such as a count. So
    /// an outside program's word for those stands alone where no built-in algorithm finished.
    pub(super) fn unconfirmed(&self) -> impl Iterator<Item = String> {
        let is_program = |entrant: &&Entrant<'_>| {
            entrant.outline.programs.iter().any(|name| name == entrant.algorithm)
        };
        let is_confirmed = move |place: usize| {
            let built_in = self.entrants.iter().filter(|entrant| !is_program(entrant));
            let mut rows = built_in.flat_map(|entrant| &entrant.cells[place].rows);
            rows.any(|row| row.status.is_finished())
        };
        let is_claim = |row: &&Row| {
            row.status == Ending::Unsolvable
                || row.status == Ending::Solved && !self.outline.exact.is_empty()
        };
        self.entrants.iter().filter(is_program).filter_map(move |program| {
            let cells = program.cells.iter().enumerate();
            let alone = cells
                .filter(|(place, cell)| cell.rows.iter().any(is_claim) && !is_confirmed(*place));
            let (count, title) = (alone.count(), &self.outline.title);
            (count > 0).then(|| {
                format!(
                    "In {title}, the result of {} is taken on trust for {} that no built-in algorithm finished.",
                    program.name,
                    counted(count, "instance")
                )
            })
        })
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

    /// Its cells beside those of `other`, for the instances on which both ran.
    pub(super) fn paired_with<'s>(
        &'s self,
        other: &'s Self,
    ) -> impl Iterator<Item = (&'s Cell<'a>, &'s Cell<'a>)> {
        let all = self.cells.iter().zip(&other.cells);
        all.filter(|(own, other)| !own.rows.is_empty() && !other.rows.is_empty())
    }

    /// How many of its runs a limit stopped.
    pub(super) fn stopped(&self) -> usize {
        self.cells.iter().map(|cell| cell.stopped).sum()
    }

    /// The mean over the instances of the mean over their repeats, unless a run has no value.
    fn mean(&self, of: impl Fn(&Row) -> Option<f64>) -> Option<f64> {
        let of = |row: &&Row| of(row).unwrap_or(f64::NAN);
        mean(self.tried().filter_map(|cell| mean(cell.rows.iter().map(of))))
            .filter(|mean| !mean.is_nan())
    }

    /// The share of the instances that ended so, where each repeat is its part of one.
    pub(super) fn share(&self, ending: Ending) -> Option<f64> {
        self.mean(|row| Some((row.status == ending).into()))
    }

    /// The share that it solved, with its interval.
    pub(super) fn solved(&self) -> Option<(f64, Interval)> {
        let (share, tried) = (self.share(Ending::Solved)?, self.tried().count());
        Some((share, Interval::of_points(share * tried as f64, tried as u64)))
    }

    /// The penalised mean of a figure that has a limit: an unfinished run counts as twice that.
    pub(super) fn par2(&self, figure: Figure<'_>) -> Option<f64> {
        let penalty = 2.0 * figure.limit(self.outline)?;
        self.mean(|row| if row.status.is_finished() { figure.of(row) } else { Some(penalty) })
    }
}

impl Cell<'_> {
    fn sum_up(&mut self, figures: &[Figure<'_>], outline: &Outline) {
        let finished = || self.rows.iter().filter(|row| row.status.is_finished());
        self.is_finished = 2 * finished().count() > self.rows.len();
        self.stopped = self.rows.iter().filter(|row| row.status == Ending::Stopped).count();
        if self.is_finished {
            self.values =
                figures.iter().map(|&figure| self.median(figure, Ending::Unsolvable)).collect();
            self.merit = outline
                .merit
                .as_ref()
                .and_then(|merit| mean(finished().filter_map(|row| row.number(&merit.rank))));
        }
    }

    /// The median of a figure, where a run whose ending is graver than `last` counts as infinite.
    fn median(&self, figure: Figure<'_>, last: Ending) -> Option<f64> {
        let of = |row: &&Row| if row.status <= last { figure.of(row) } else { Some(f64::INFINITY) };
        match &self.rows[..] {
            [only] => of(only),
            rows => median(rows.iter().map(of).collect::<Option<Vec<_>>>()?),
        }
    }

    /// The median of a figure, even if the runs gave up. It is infinite if most were stopped.
    pub(super) fn spent(&self, figure: Figure<'_>) -> Option<f64> {
        self.median(figure, Ending::GaveUp)
    }

    /// The gravest ending of its runs; of the finished ones, if most are.
    pub(super) fn status(&self) -> Option<Ending> {
        let endings = self.rows.iter().map(|row| row.status);
        endings.filter(|ending| ending.is_finished() == self.is_finished).max()
    }

    pub(super) fn value(&self, figure: usize) -> Option<f64> {
        *self.values.get(figure)?
    }
}
