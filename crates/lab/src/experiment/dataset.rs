//! Datasets: named inputs for one question, in RON.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use search_core::__private::Version;

use crate::Question;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct Dataset<Q: Question> {
    #[expect(dead_code, reason = "reading it is the check")]
    version: Version<1>,
    instances: Instances<Q>,
}

/// A list of entries. Each is turned into an input as it is read, so that a fault in it has a line.
pub(super) struct Instances<Q: Question>(pub(super) Vec<(String, Q::Instance)>);

impl<Q: Question> Default for Instances<Q> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, Q: Question> Deserialize<'de> for Instances<Q> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, Q: Question> Visitor<'de> for Instances<Q> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of instances")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_element()? {
            self.0.push(Q::read(entry).map_err(|error| A::Error::custom(format!("{error:#}")))?);
        }
        Ok(self)
    }
}

/// The inputs of the dataset at `path`, with their names.
pub fn read_dataset<Q: Question>(
    files: &dyn host::Files,
    path: &Path,
) -> Result<Vec<(String, Q::Instance)>> {
    Ok(files.read_ron::<Dataset<Q>>(path)?.instances.0)
}
