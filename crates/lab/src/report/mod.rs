//! `cargo xtask report`: from rows to `report.html`, `report.md`, plots, and a summary on the terminal.

mod chart;
mod document;
mod duel;
mod field;
mod html;
mod latex;
mod markdown;
mod plots;
mod significance;
mod standings;
pub(crate) mod statistics;
mod sweep;
mod table;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

use crate::text::{counted, grouped};
use anyhow::{Context, Result, ensure};

use crate::folder::{self, Example, Examples, Manifest, journal, spreadsheet};
use crate::outline::Outline;
use crate::row::{Ending, Row};
use crate::{End, in_checkout, print, warn};
use document::{Document, Section};
use field::{Field, letter};
use standings::Standings;

const MAX_FAULTS: usize = 20;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  cargo xtask report target/experiments/compare/earlier/1 target/experiments/compare"
)]
pub struct Args {
    /// Folders of results. Several are called A, B and so on, and compared with the first
    #[arg(value_name = "DIR", required = true, num_args = 1..=26)]
    folders: Vec<PathBuf>,
    /// Where the report goes [default: the one folder, or target/experiments/A-vs-B]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// What one folder holds.
pub(crate) struct Results<'a> {
    path: &'a Path,
    manifest: &'a Manifest,
    rows: Vec<&'a Row>,
    examples: Vec<Example>,
}

impl<'a> Results<'a> {
    pub(crate) fn new(path: &'a Path, manifest: &'a Manifest, rows: Vec<&'a Row>) -> Result<Self> {
        let file = path.join(folder::EXAMPLES);
        let Examples { examples, .. } =
            if file.exists() { folder::read_json(&file)? } else { Examples::default() };
        Ok(Self { path, manifest, rows, examples })
    }

    fn done(&self) -> usize {
        self.rows.iter().filter(|row| row.shard.is_none()).count()
    }

    fn planned(&self) -> usize {
        self.manifest.comparisons.iter().map(Outline::runs).fold(0, usize::saturating_add)
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        let unfinished = (self.done() < self.planned()).then(|| {
            format!("Only {} of {} are done.", grouped(self.done()), counted(self.planned(), "run"))
        });
        let refused = || self.rows.iter().filter(|row| row.status == Ending::Invalid);
        let refused = refused().next().map(|first| {
            let (count, why) =
                (counted(refused().count(), "run"), first.error.as_deref().unwrap_or_default());
            format!(
                "{count} could not start, among them {:?} by {}: {why}.",
                first.instance, first.algorithm
            )
        });
        let machines = &self.manifest.machines;
        let mixed = machines.iter().any(|machine| machine.processor != machines[0].processor);
        let mixed = mixed.then(|| "The times are from more than one kind of processor.".into());
        let slow = machines
            .iter()
            .any(|machine| !machine.optimised)
            .then(|| "The times are of a debug build.".into());
        [unfinished, refused, mixed, slow].into_iter().flatten()
    }
}

pub fn run(args: &Args) -> Result<End> {
    let read = |path: &PathBuf| -> Result<_> {
        let file = path.join(folder::MANIFEST);
        ensure!(
            file.exists(),
            "{}: this is no folder of results, as it has no {}",
            path.display(),
            folder::MANIFEST
        );
        let (manifest, mut rows) = (folder::read_json::<Manifest>(&file)?, Vec::new());
        manifest
            .comparisons
            .iter()
            .try_for_each(Outline::ensure_comparable)
            .with_context(|| host::name(&file))?;
        journal::read(&path.join(folder::ROWS), |row| {
            manifest.lists(&row).then(|| rows.push(row)).is_some()
        })?;
        Ok((manifest, rows))
    };
    let contents = args.folders.iter().map(read).collect::<Result<Vec<_>>>()?;
    let folders = args
        .folders
        .iter()
        .zip(&contents)
        .map(|(path, (manifest, rows))| Results::new(path, manifest, rows.iter().collect()));
    let out = args.out.clone().unwrap_or_else(|| match &args.folders[..] {
        [only] => only.clone(),
        several => {
            let name = |path: &PathBuf| {
                Some(fs::canonicalize(path).ok()?.file_name()?.to_string_lossy().into_owned())
            };
            in_checkout("target/experiments")
                .join(several.iter().filter_map(name).collect::<Vec<_>>().join("-vs-"))
        }
    });
    publish(&folders.collect::<Result<Vec<_>>>()?, &out)
}

/// Writes the report into `out` and prints its summary.
pub(crate) fn publish(folders: &[Results<'_>], out: &Path) -> Result<End> {
    let (fields, has_sides) = (Field::all(folders), folders.len() > 1);
    let (mut sections, mut summary) = (Vec::new(), Vec::new());
    let mut preface = "Brackets after a ratio or a share hold its 95 % interval, and each p is corrected for the number of pairs.".to_owned();
    if has_sides {
        let key = folders
            .iter()
            .enumerate()
            .map(|(side, folder)| format!("{} is {}", letter(side), folder.path.display()));
        preface = format!(
            "{}. {preface} Neither allows for a machine whose speed changed between the runs.",
            key.collect::<Vec<_>>().join(", and ")
        );
        summary.push(format!("{preface}\n"));
    }
    for (number, field) in (1..).zip(&fields) {
        let standings = Standings::new(field);
        let section = Section {
            title: field.outline.title.clone(),
            setting: tables::setting(field, has_sides),
            tables: tables::all(number, field, &standings),
            pictures: plots::all(number, field, &standings),
            verdict: standings.verdict,
        };
        let answers = tables::instances(field).filter(|table| !table.is_detail);
        let answers = answers.map(|table| format!("{}\n\n", table.plain()));
        let (title, instances) = (&section.title, counted(field.instances.len(), "instance"));
        summary.push(format!(
            "== {title}: {instances} ==\n\n{}\n\n{}{}\n",
            tables::brief(field),
            answers.unwrap_or_default(),
            section.verdict
        ));
        sections.push(section);
    }

    let mut faults: Vec<_> = fields.iter().flat_map(Field::faults).collect();
    if faults.len() > MAX_FAULTS {
        let more = faults.drain(MAX_FAULTS..).count();
        faults.push(format!("and {} more", grouped(more)));
    }
    let warnings = folders.iter().enumerate().flat_map(|(side, folder)| {
        folder.warnings().map(move |warning| {
            if has_sides { format!("{}: {warning}", letter(side)) } else { warning }
        })
    });
    let mut titles: Vec<_> = folders.iter().map(|folder| folder.manifest.title.as_str()).collect();
    titles.dedup();
    let (title, record) = (titles.join(" against "), tables::record(folders));
    let (overview, warnings) = (tables::overview(&fields, &sections), warnings.collect());
    let document = Document { title, preface, faults, warnings, overview, sections, record };
    save(&document, out)?;

    print(summary.join("\n"));
    print(format!("The report is {}", out.join(folder::PAGE).display()));
    document.warnings.into_iter().for_each(warn);
    Ok(End::from(document.faults))
}

fn save(document: &Document, out: &Path) -> Result<()> {
    let write = |path: PathBuf, bytes: &[u8]| host::write(&path, |out| Ok(out.write_all(bytes)?));
    for picture in document.sections.iter().flat_map(|section| &section.pictures) {
        write(out.join(folder::PLOTS).join(&picture.file), picture.svg.as_bytes())?;
    }
    for table in document.tables() {
        let (mut csv, mut latex) = (csv::Writer::from_writer(Vec::new()), Vec::new());
        for record in table.records() {
            csv.write_record(record.iter().map(spreadsheet::cell))?;
        }
        latex::write(&mut latex, table)?;
        let path = out.join(folder::TABLES).join(&table.name);
        write(path.with_extension("csv"), &csv.into_inner()?)?;
        write(path.with_extension("tex"), &latex)?;
    }
    let mut summary = Vec::new();
    markdown::write(&mut summary, document)?;
    write(out.join(folder::SUMMARY), &summary)?;
    write(out.join(folder::PAGE), html::page(document).as_bytes())
}
