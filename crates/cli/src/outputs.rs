//! Finding the files that a command line names for writing.

use std::path::Path;

use clap::{ArgMatches, Command};
use games::command::{Output, SaveFile};
use host::Role;

/// Every argument that is an [`Output`] or a [`SaveFile`], with its flag.
pub(crate) fn named<'m>(
    command: &Command,
    matches: &'m ArgMatches,
) -> Vec<(String, &'m Path, Role)> {
    let own = command.get_arguments().filter_map(|argument| {
        let id = argument.get_id().as_str();
        let written = matches.try_get_one::<Output>(id).ok().flatten();
        let saved = matches.try_get_one::<SaveFile>(id).ok().flatten();
        let (path, role) = written
            .map(|path| (&**path, Role::Written))
            .or(saved.map(|path| (&**path, Role::Saved)))?;
        Some((format!("--{}", argument.get_long().unwrap_or(id)), path, role))
    });
    let below = matches.subcommand().into_iter().flat_map(|(name, matches)| {
        command.find_subcommand(name).map(|command| named(command, matches)).unwrap_or_default()
    });
    let mut all: Vec<_> = own.collect();
    // A command repeats the common options of the one above it.
    let below: Vec<_> = below.filter(|output| !all.contains(output)).collect();
    all.extend(below);
    all
}
