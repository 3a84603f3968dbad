//! Datasets: named inputs for one question, in RON.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::files;
use crate::task::Task;
pub use search_core::__private::Version;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct Dataset<T: Task> {
    #[expect(dead_code, reason = "reading it is the check")]
    version: Version<1>,
    instances: Instances<T>,
}

/// A list of entries. Each is turned into an input as it is read, so that a fault in it has a line.
pub struct Instances<T: Task>(pub Vec<(String, T::Instance)>);

impl<T: Task> Default for Instances<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Task> fmt::Debug for Instances<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

impl<'de, T: Task> Deserialize<'de> for Instances<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, T: Task> Visitor<'de> for Instances<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of instances")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_element()? {
            self.0.push(T::read(entry).map_err(|error| A::Error::custom(format!("{error:#}")))?);
        }
        Ok(self)
    }
}

/// The inputs of the dataset at `path`, with their names.
pub fn read<T: Task>(path: &Path) -> Result<Vec<(String, T::Instance)>> {
    Ok(files::read_ron::<Dataset<T>>(path)?.instances.0)
}
