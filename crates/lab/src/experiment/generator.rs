//! Seeded instances over a range of sizes.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use search_core::Random;
use serde::Deserialize;

use crate::inputs::MAX_INSTANCES;

/// So many instances of each of some sizes.
#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub(crate) struct Generator {
    sizes: Vec<u32>,
    count: u32,
    pub(crate) seed: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Generator")]
struct Written {
    sizes: RangeInclusive<u32>,
    step: Option<NonZeroU32>,
    factor: Option<u32>,
    count: Option<NonZeroU32>,
    #[serde(default)]
    seed: u64,
}

impl TryFrom<Written> for Generator {
    type Error = anyhow::Error;

    fn try_from(Written { sizes, step, factor, count, seed }: Written) -> Result<Self> {
        ensure!(!sizes.is_empty(), "`sizes` runs from the smallest to the largest");
        ensure!(
            step.is_none() || factor.is_none(),
            "sizes grow by a `step` or by a `factor`, not both"
        );
        ensure!(
            factor.is_none_or(|factor| factor >= 2 && *sizes.start() > 0),
            "a `factor` is at least 2, and the first size then at least 1"
        );
        let next = |&size: &u32| match factor {
            Some(factor) => size.checked_mul(factor),
            None => size.checked_add(step.map_or(1, NonZeroU32::get)),
        };
        let all = std::iter::successors(Some(*sizes.start()), next);
        let sizes: Vec<_> =
            all.take_while(|size| sizes.contains(size)).take(MAX_INSTANCES + 1).collect();
        let count = count.map_or(1, NonZeroU32::get);
        ensure!(
            sizes.len() * count as usize <= MAX_INSTANCES,
            "a generator makes at most a million instances"
        );
        Ok(Self { sizes, count, seed })
    }
}

impl Generator {
    /// How many instances it makes.
    pub(crate) fn len(&self) -> usize {
        self.sizes.len() * self.count as usize
    }

    /// The instances, named `SIZE-NUMBER`. Each depends only on its name and the seed, so a larger
    /// experiment holds those of a smaller one.
    pub(crate) fn make<I>(
        &self,
        mut one: impl FnMut(usize, u64) -> Result<I>,
    ) -> Result<Vec<(String, I)>> {
        let all =
            self.sizes.iter().flat_map(|&size| (0..self.count).map(move |number| (size, number)));
        let instances = all.map(|(size, number)| {
            let seed = Random::new(self.seed, u64::from(size) << 32 | u64::from(number)).next_u64();
            let instance =
                one(size as usize, seed).with_context(|| format!("generating size {size}"))?;
            Ok((format!("{size}-{number}"), instance))
        });
        instances.collect()
    }
}
