//! What was run, within which limits, and where.

use crate::report::Results;
use crate::report::field::{Field, letter};
use crate::report::table::{Layout, Table};
use crate::text::{counted, grouped};

/// The instances and the limits, in words.
pub(in crate::report) fn setting(field: &Field<'_>, has_sides: bool) -> String {
    let sizes = || field.instances.iter().map(|row| row.size);
    let sizes = match sizes().min().zip(sizes().max()) {
        Some((low, high)) if low == high => {
            format!(" of {} {}", grouped(low), field.outline.size_unit)
        }
        Some((low, high)) => {
            format!(" of {} to {} {}", grouped(low), grouped(high), field.outline.size_unit)
        }
        None => String::new(),
    };
    let mut terms: Vec<_> = field
        .sides
        .iter()
        .map(|(side, outline)| {
            let seed = outline.generator_seed.map(|seed| format!("generated from seed {seed}"));
            let repeats = (outline.repeats > 1).then(|| format!("{} repeats", outline.repeats));
            let threads = (outline.threads.len() == 1 && outline.threads != [1])
                .then(|| format!("{} threads", outline.threads[0]));
            let shards =
                (outline.shards > 1).then(|| format!("{} shards, each with", outline.shards));
            let limits = format!("{} limits of {}", shards.unwrap_or_default(), outline.limits)
                .trim_start()
                .to_owned();
            (
                letter(*side),
                [seed, repeats, threads, Some(limits)]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join("; "),
            )
        })
        .collect();
    terms.dedup_by(|a, b| a.1 == b.1);
    let is_shared = !has_sides || terms.len() == 1;
    let terms: Vec<_> = terms
        .into_iter()
        .map(|(side, text)| if is_shared { text } else { format!("in {side}, {text}") })
        .collect();
    let programs = Some(field.outline.programs.join(", ")).filter(|names| !names.is_empty()).map(|names| {
        format!(" Outside programs ({names}) have the CPU time and the peak resident memory of their whole process.")
    });
    format!(
        "{} {}: {}{sizes}; {}.{}",
        field.outline.game,
        field.outline.question,
        counted(field.instances.len(), "instance"),
        terms.join("; "),
        programs.unwrap_or_default()
    )
}

/// Where and from what each folder's results were made.
pub(in crate::report) fn record(folders: &[Results<'_>]) -> Table {
    let facts = |folder: &Results<'_>| {
        let manifest = folder.manifest;
        let machines = manifest.machines.iter().map(|machine| {
            let threads = counted(machine.jobs, "thread");
            format!("{} ({}), {threads} at once", machine.processor, machine.system)
        });
        let path = (folders.len() > 1).then(|| ("folder", folder.path.display().to_string()));
        path.into_iter().chain([
            ("experiment", manifest.name.clone()),
            ("runs", format!("{} of {}", grouped(folder.done()), grouped(folder.planned()))),
            ("started", manifest.started.clone()),
            ("commit", manifest.commit.clone()),
            ("program's digest", manifest.fingerprint.program.clone()),
            ("processor", machines.collect::<Vec<_>>().join("; ")),
            ("seed of the first repeat", manifest.seed.to_string()),
        ])
    };
    let mut table = Table::new("record", "Record", "");
    table.text("item", Layout::Name, folders.iter().take(1).flat_map(facts).map(|(name, _)| name));
    for (side, folder) in folders.iter().enumerate() {
        let title = if folders.len() > 1 { letter(side).into() } else { String::from("value") };
        let layout = Layout::Paragraph(0.6 / folders.len() as f64);
        table.text(&title, layout, facts(folder).map(|(_, value)| value));
    }
    table
}
