//! The questions that experiments can name.

use std::path::Path;

use anyhow::Result;
use dict::Dictionary;
use lab::{Inputs, Registry};

use crate::games::{capitals, gomoku, mahjong, nqueens, wordament};
use crate::subject::Bridge;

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

/// The questions of the five games.
pub fn registry() -> Registry {
    let questions = lab::registry! {
        CapitalsWords: Bridge<capitals::Words<'static>>,
        CapitalsBest: Bridge<capitals::Best<'static>>,
        Wordament: Bridge<wordament::Solve<'static>>,
        Mahjong: Bridge<mahjong::Solve>,
        Gomoku: Bridge<gomoku::Best>,
        NQueensSolve: Bridge<nqueens::Solve>,
        NQueensCount: Bridge<nqueens::Count>,
    };
    questions.with_resource(read_dictionary).with_default_experiment(COMPARE)
}

fn read_dictionary(path: &Path, inputs: &Inputs<'_>) -> Result<(&'static Dictionary, Vec<u8>)> {
    let (dictionary, warning) = crate::files::read_dictionary(Some(path))?;
    warning.inspect(|warning| inputs.warn(warning));
    let bytes = dictionary.to_bytes();
    // It is needed until the program ends.
    Ok((Box::leak(Box::new(dictionary.into_owned())), bytes))
}
