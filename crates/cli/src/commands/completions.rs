//! `ludic completions`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::exit::Exit;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "Example:
  mkdir -p ~/.local/share/bash-completion/completions
  ludic completions bash > ~/.local/share/bash-completion/completions/ludic")]
pub(crate) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, session: &mut Session) -> Result<Exit> {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ludic", &mut script);
        session.out.write_all(&script)?;
        Ok(Exit::Answered)
    }
}
