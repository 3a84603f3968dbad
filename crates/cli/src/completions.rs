//! `ludic completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use games::command::{Context, Exit};

use crate::Cli;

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
    pub(crate) fn run(self, context: &Context<'_>) -> Result<Exit> {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ludic", &mut script);
        context.print(|out| out.write_all(&script)).map(|()| Exit::Answered)
    }
}
