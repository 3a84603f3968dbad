//! The questions that experiment files can name. Their types are erased here, once.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use search_core::Cancel;
use serde::de::DeserializeOwned;

use crate::experiment::{Draft, ExperimentFile};
use crate::plan::Plan;
use crate::run::{self, Order};
use crate::{Inputs, Summary, command};

/// Makes the [`Registry`] of some [`Question`](crate::Question)s, each under the name by which
/// experiment files call it. A question's default value has its default settings.
#[macro_export]
macro_rules! registry {
    ($($name:ident: $question:ty),+ $(,)?) => {{
        use $crate::__private::serde as __serde;

        #[derive(__serde::Deserialize)]
        #[serde(crate = "__serde", rename = "Question")]
        enum __Comparison {
            $($name($crate::__private::Written<$question>),)+
        }

        impl From<__Comparison> for $crate::__private::Draft {
            fn from(comparison: __Comparison) -> Self {
                match comparison {
                    $(__Comparison::$name(written) => written.into(),)+
                }
            }
        }

        $crate::Registry::of::<__Comparison>()
    }};
}

type ReadResource = dyn Fn(&Path, &Inputs<'_>) -> Result<(Box<dyn Any>, Vec<u8>)>;

/// The questions that a program's experiment files can name. [`registry!`] makes one.
pub struct Registry {
    pub(crate) parse: fn(&Path, &str) -> Result<ExperimentFile<Draft>>,
    pub(crate) read_resource: Option<Box<ReadResource>>,
    pub(crate) embedded: &'static [(&'static str, &'static str)],
}

impl Registry {
    #[doc(hidden)]
    pub fn of<C: DeserializeOwned + Into<Draft>>() -> Self {
        let parse = |path: &Path, text: &str| {
            host::parse_ron::<ExperimentFile<C>>(path, text).map(ExperimentFile::erased)
        };
        Self { parse, read_resource: None, embedded: &[] }
    }

    /// Lets an experiment name a file that all its comparisons share, as its `resource` or its
    /// `dictionary`.
    ///
    /// `read` gives the value that questions find as [`Inputs::resource`], and bytes that tell it
    /// from other values. Their digest is part of each instance's.
    #[must_use]
    pub fn with_resource<R: Any>(
        self,
        read: impl Fn(&Path, &Inputs<'_>) -> Result<(R, Vec<u8>)> + 'static,
    ) -> Self {
        let erased = move |path: &Path, inputs: &Inputs<'_>| {
            read(path, inputs).map(|(value, bytes)| (Box::new(value) as Box<dyn Any>, bytes))
        };
        Self { read_resource: Some(Box::new(erased)), ..self }
    }

    /// Sets the experiment that is run when no file is given: the name and the text of its file, and
    /// then of each file that it names, as it names them.
    #[must_use]
    pub fn with_default_experiment(self, files: &'static [(&'static str, &'static str)]) -> Self {
        Self { embedded: files, ..self }
    }

    /// Is the whole of a program's `main`: the commands `run` and `report`, as `ludic` has them.
    pub fn main(&self) -> ExitCode {
        command::main(|file| Plan::open(self, file))
    }

    /// Does the runs of an experiment file that the folder lacks on all cores, and writes the report
    /// into it. It reads no arguments, and catches no signals.
    pub fn run(&self, experiment: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Summary> {
        let plan = Plan::open(self, Some(experiment.as_ref()))?;
        run::run(&plan, &Order::plain(folder.as_ref()), &Cancel::new())
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").finish_non_exhaustive()
    }
}
