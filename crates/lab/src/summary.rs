//! What came of an experiment, once its report is written.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use crate::folder::{self, Outputs};
use crate::report::{self, Results};

/// What came of an experiment. It displays as a table and a finding for each comparison.
#[derive(Debug, Serialize)]
pub struct Summary {
    report: PathBuf,
    comparisons: Vec<Finding>,
    /// The runs that are left to do.
    pub(crate) left: usize,
    warnings: Vec<String>,
    faults: Vec<String>,
    #[serde(skip)]
    text: String,
}

/// The sentence on one comparison.
#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    pub(crate) title: String,
    pub(crate) finding: String,
}

impl Summary {
    /// Writes the report on some folders of results into `out`.
    pub(crate) fn publish(
        folders: &[Results<'_>],
        out: &Path,
        outputs: &mut Outputs,
    ) -> Result<Self> {
        let report::Report { files, text, findings, warnings, faults } = report::compose(folders)?;
        outputs.write(&files)?;
        let report = out.join(folder::PAGE);
        Ok(Self { report, comparisons: findings, left: 0, warnings, faults, text })
    }

    /// The path of `report.html`.
    pub fn report(&self) -> &Path {
        &self.report
    }

    /// What the checks found: wrong answers, panics, and algorithms that disagree.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// Reasons to doubt the figures, such as a debug build.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nThe report is {}", self.text, self.report.display())
    }
}
