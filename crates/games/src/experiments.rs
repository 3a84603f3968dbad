//! What the experiments of all games share.

use std::path::Path;

use anyhow::Result;
use dict::Dictionary;
use host::Files;
use lab::{Inputs, Question, Registry};

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../data/experiments/", $name)))),+]
    };
}

/// The comparison of all five games, and its datasets.
const COMPARE: &[(&str, &str)] = embedded![
    "compare.ron",
    "../datasets/capitals-letters.ron",
    "../datasets/capitals-boards.ron",
    "../datasets/wordament.ron",
    "../datasets/gomoku.ron",
    "../datasets/nqueens-first-queen.ron",
    "../datasets/nqueens-sizes.ron",
];

/// Lets experiments name a dictionary, and sets the one that runs when no file is given.
pub(crate) fn equip(questions: Registry) -> Registry {
    questions.with_resource(read_dictionary).with_default_experiment(COMPARE)
}

fn read_dictionary(path: &Path, inputs: &Inputs<'_>) -> Result<(&'static Dictionary, Vec<u8>)> {
    let dictionary = crate::dict::read_dictionary(inputs.host(), path)?;
    let bytes = dictionary.to_bytes();
    // It is needed until the program ends.
    Ok((Box::leak(Box::new(dictionary)), bytes))
}

/// The identities of the instances of a dataset for `Q`.
pub(crate) fn read_dataset<Q: Question>(files: &dyn Files, path: &Path) -> Result<String> {
    let instances = lab::__private::read_dataset::<Q>(files, path)?;
    Ok(instances.iter().map(|(_, instance)| Q::identity(instance)).collect())
}
