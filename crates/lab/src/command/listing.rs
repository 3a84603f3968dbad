//! `--dry-run`: the runs of an experiment, a line each.

use std::io::{self, Write};

use crate::Shard;
use crate::comparison::Comparison;
use crate::plan::Plan;
use crate::text::counted;

pub(super) fn write(plan: &Plan, json: bool, mut out: impl Write) -> io::Result<()> {
    for job in plan.jobs() {
        let Comparison { outline, labels, .. } = &plan.comparisons[job.comparison];
        let (number, game, question) = (job.comparison + 1, &outline.game, &outline.question);
        let (instance, algorithm) =
            (&labels[job.instance].name, &outline.algorithms[job.algorithm]);
        let shard = job.shard.and_then(|index| Shard::new(index, outline.shards));
        if json {
            let run = serde_json::json!({
                "comparison": number, "game": game, "question": question, "instance": instance,
                "algorithm": algorithm, "threads": job.threads, "repeat": job.repeat, "shard": shard,
            });
            writeln!(out, "{run}")?;
            continue;
        }
        write!(out, "{number}. {game} {question} {instance:?} by {algorithm}")?;
        if outline.threads != [1] {
            write!(out, ", {}", counted(job.threads, "thread"))?;
        }
        if outline.repeats > 1 {
            write!(out, ", repeat {}", job.repeat)?;
        }
        if let Some(shard) = shard {
            write!(out, ", shard {shard}")?;
        }
        writeln!(out, " ({})", outline.limits)?;
    }
    if !json {
        for program in plan.comparisons.iter().flat_map(Comparison::programs) {
            writeln!(out, "{program}")?;
        }
        writeln!(out, "{} in all", counted(plan.jobs().count(), "run"))?;
    }
    out.flush()
}
