//! Rules by name, or from a file.

use std::path::Path;

use anyhow::{Result, bail};
use host::Files;
use wordament::{RuleSet, Rules};

/// The built-in rules of this name, or else those in the RON file of this name in `folder`.
pub fn read_rules(files: &dyn Files, folder: &Path, name: &str) -> Result<Rules> {
    let path = folder.join(name);
    match name.parse::<RuleSet>() {
        Ok(set) => Ok(set.into()),
        Err(unknown) if path != *"-" && !files.exists(&path) => {
            bail!("{unknown}, and there is no such file")
        }
        Err(_) => files.read_ron(&path),
    }
}

/// The text of a file that [`read_rules`] reads.
pub fn rules_as_ron(rules: &Rules) -> Result<String> {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    Ok(ron::ser::to_string_pretty(rules, style)?)
}
