//! Which runs of a plan are done. Each has one row, however often it is handed in.

use std::collections::{BTreeMap, HashMap};

use crate::comparison::Comparison;
use crate::job::Job;
use crate::plan::Plan;
use crate::row::Row;

pub(crate) struct Ledger<'p> {
    plan: &'p Plan,
    /// For each comparison, the places of its instances by name.
    places: Vec<HashMap<&'p str, usize>>,
    rows: BTreeMap<Job, Row>,
}

impl<'p> Ledger<'p> {
    pub(crate) fn new(plan: &'p Plan) -> Self {
        let places = plan.comparisons.iter().map(|comparison| {
            comparison.labels.iter().map(|label| &*label.name).zip(0..).collect()
        });
        Self { plan, places: places.collect(), rows: BTreeMap::new() }
    }

    /// The job that a row from a file is of, if it is of this plan.
    pub(crate) fn job_of(&self, row: &Row) -> Option<Job> {
        let comparison = row.comparison.checked_sub(1)?;
        let Comparison { outline, labels, .. } = self.plan.comparisons.get(comparison)?;
        let instance = *self.places[comparison].get(&*row.instance)?;
        let algorithm = outline.algorithms.iter().position(|name| *name == row.algorithm)?;
        let fits = row.digest == labels[instance].digest
            && row.repeat < outline.repeats
            && outline.threads.contains(&row.threads)
            && row.shard.is_none_or(|shard| shard.count() == outline.shards && outline.shards > 1);
        let shard = row.shard.map(crate::Shard::index);
        fits.then_some(Job {
            comparison,
            instance,
            repeat: row.repeat,
            algorithm,
            threads: row.threads,
            shard,
        })
    }

    /// Keeps the first row of a job. The shards of a run become one row once all are there.
    pub(crate) fn enter(&mut self, job: Job, row: Row) {
        if self.has(job) {
            return;
        }
        self.rows.insert(job, row);
        let shards = self.plan.comparisons[job.comparison].outline.shards;
        if shards == 1 {
            return;
        }
        let share = |index| Job { shard: Some(index), ..job };
        // Shards mostly arrive in order, so looking from the last finds a gap at once.
        if job.shard.is_none()
            || (0..shards).rev().all(|index| self.rows.contains_key(&share(index)))
        {
            let shares = (0..shards).filter_map(|index| self.rows.remove(&share(index)));
            let sum = shares.reduce(|mut sum, share| {
                sum.absorb(share);
                sum
            });
            if let Some(sum) = sum {
                self.rows.entry(Job { shard: None, ..job }).or_insert(sum);
            }
        }
    }

    fn has(&self, job: Job) -> bool {
        self.rows.contains_key(&job) || self.rows.contains_key(&Job { shard: None, ..job })
    }

    pub(crate) fn missing(&self) -> Vec<Job> {
        self.plan.jobs().filter(|&job| !self.has(job)).collect()
    }

    /// In the order of the plan.
    pub(crate) fn rows(&self) -> &BTreeMap<Job, Row> {
        &self.rows
    }
}
