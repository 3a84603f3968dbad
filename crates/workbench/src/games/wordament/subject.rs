//! Wordament in experiments.

use std::path::Path;

use anyhow::{Context, Result};
use search_core::Limits;
use serde::Deserialize;
use wordament::{Algorithm, Dice, Dictionary, Generator, Recipe, RuleSet, Rules, Size};

use super::{Instance, Solve};
use crate::files;
use crate::subject::{Named, Setting, Subject, read_lines, value};

/// What boards have in common.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// The name of built-in rules, or a file.
    rules: Option<String>,
    /// The dice to roll, instead of drawing letters as frequent as in the dictionary.
    dice: Option<Dice>,
}

impl Options {
    fn rules(&self, folder: &Path) -> Result<Rules> {
        let Some(name) = &self.rules else { return Ok(RuleSet::default().into()) };
        match name.parse::<RuleSet>() {
            Ok(set) => Ok(set.into()),
            Err(_) if folder.join(name).exists() => files::read_ron(&folder.join(name)),
            Err(unknown) => Err(unknown).context("there is no such file of rules"),
        }
    }
}

impl Subject for Solve<'static> {
    const SIZE: &'static str = "tiles a side";
    const SETTINGS: &'static [Setting<Self>] = &[Setting {
        name: "prune",
        algorithms: &[Algorithm::Backtracking],
        apply: |task, text| {
            Ok(Self { backtracking: task.backtracking.with_pruning(value(text)?), ..task })
        },
    }];

    type Options = Options;

    fn with_dictionary(dictionary: &'static Dictionary) -> Self {
        Self::new(dictionary)
    }

    fn generator(
        &self,
        options: &Options,
        folder: &Path,
    ) -> Result<impl Fn(usize, u64) -> Result<Instance>> {
        let rules = options.rules(folder)?;
        // A generator counts the dictionary's letters, so one is kept for as long as the size stays.
        let latest = std::cell::RefCell::new(None);
        Ok(move |side, seed| {
            let generator = match latest.take() {
                Some((made_for, generator)) if made_for == side => generator,
                _ => {
                    let recipe = Recipe::new(Size::new(side, side)?);
                    let recipe = options.dice.into_iter().fold(recipe, Recipe::with_dice);
                    Generator::new(self.dictionary, &rules, &recipe)?
                }
            };
            let board = generator.board(seed, 0, &Limits::new()).outcome.best();
            latest.replace(Some((side, generator)));
            Ok(Instance { board: board.context("no board was made")?, rules: rules.clone() })
        })
    }

    fn read_file(path: &Path, options: &Options, folder: &Path) -> Result<Named<Self>> {
        let rules = options.rules(folder)?;
        read_lines(path, |line| Ok(Instance { board: line.parse()?, rules: rules.clone() }))
    }

    fn size(Instance { board, .. }: &Instance) -> usize {
        board.size().rows().max(board.size().columns())
    }

    fn identity(Instance { board, rules }: &Instance) -> String {
        serde_json::json!([board, rules]).to_string()
    }
}
