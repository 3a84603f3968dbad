//! Datasets: named inputs for one question, in RON.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::files;
use crate::task::Task;

/// The version field of a stored format. It reads only the version `V`, and writes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version<const V: u32>;

impl<const V: u32> Serialize for Version<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(V)
    }
}

impl<'de, const V: u32> Deserialize<'de> for Version<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version == V => Ok(Self),
            version => Err(D::Error::custom(format!(
                "this is format version {version}, but this release reads version {V}"
            ))),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct Dataset<T: Task> {
    #[expect(dead_code, reason = "reading it is the check")]
    version: Version<1>,
    instances: Vec<Entry<T>>,
}

/// An entry that is turned into inputs as it is read, so that a fault in it has a line.
struct Entry<T: Task>(Vec<(String, T::Instance)>);

impl<'de, T: Task> Deserialize<'de> for Entry<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(T::Entry::deserialize(deserializer)?)
            .map(Self)
            .map_err(|error| D::Error::custom(format!("{error:#}")))
    }
}

/// The inputs of the dataset at `path`, with their names.
pub fn read<T: Task>(path: &Path) -> Result<Vec<(String, T::Instance)>> {
    let dataset: Dataset<T> = files::read_ron(path)?;
    let instances: Vec<_> = dataset.instances.into_iter().flat_map(|entry| entry.0).collect();
    ensure!(!instances.is_empty(), "{}: the dataset has no instances", files::name(path));
    let mut names = HashSet::new();
    if let Some((name, _)) = instances.iter().find(|(name, _)| !names.insert(name)) {
        bail!("{}: two instances are named `{name}`", files::name(path));
    }
    Ok(instances)
}
