//! The command `report`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{End, Frontend};
use crate::Summary;
use crate::folder::{self, MANIFEST, Manifest, Outputs, journal};
use crate::outline::Outline;
use crate::report::Results;
use crate::row::Row;

/// Write the report of a folder of results again, or compare several folders
#[derive(Debug, clap::Args)]
pub struct ReportArgs {
    /// Folders of results. Several are called A, B and so on, and compared with the first
    #[arg(value_name = "DIR", required = true, num_args = 1..=26)]
    folders: Vec<PathBuf>,
    /// Where the report goes [default: the one folder, or target/experiments/A-vs-B]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl ReportArgs {
    /// Does what the arguments say.
    pub fn run(&self, frontend: &Frontend) -> Result<End> {
        let contents = self.folders.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
        let folders = self.folders.iter().zip(&contents);
        let folders = folders
            .map(|(path, (manifest, rows))| Results::new(path, manifest, rows.iter().collect()))
            .collect::<Result<Vec<_>>>()?;
        let out = self.out.clone().unwrap_or_else(|| match &self.folders[..] {
            [only] => only.clone(),
            several => {
                let name = |path: &PathBuf| {
                    Some(fs::canonicalize(path).ok()?.file_name()?.to_string_lossy().into_owned())
                };
                let names: Vec<_> = several.iter().filter_map(name).collect();
                frontend.results.join(names.join("-vs-"))
            }
        });
        frontend.show(&Summary::publish(&folders, &out, &mut Outputs::open(&out)?)?)
    }
}

fn read(path: &Path) -> Result<(Manifest, Vec<Row>)> {
    let file = path.join(MANIFEST);
    ensure!(
        file.exists(),
        "{}: this is no folder of results, as it has no {MANIFEST}",
        path.display()
    );
    let (manifest, mut rows) = (folder::read_json::<Manifest>(&file)?, Vec::new());
    let mut outlines = manifest.comparisons.iter();
    outlines.try_for_each(Outline::ensure_comparable).with_context(|| host::name(&file))?;
    journal::read(&path.join(folder::ROWS), |row| {
        manifest.lists(&row).then(|| rows.push(row)).is_some()
    })?;
    Ok((manifest, rows))
}
