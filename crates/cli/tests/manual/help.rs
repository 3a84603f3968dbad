//! Every command, as `--help` and the completions know it.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};

use crate::shell::Shell;
use crate::{assert_all, root};

const LUDIC: &str = env!("CARGO_BIN_EXE_ludic");

/// The help of each command, under its words after `ludic`.
static HELP: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let (mut all, mut waiting) = (BTreeMap::new(), vec![String::new()]);
    while let Some(command) = waiting.pop() {
        let help = output(LUDIC, &format!("{command} --help"));
        waiting.extend(subcommands(&help).map(|name| format!("{command} {name}").trim().into()));
        all.insert(command, help);
    }
    all
});

fn output(program: &str, arguments: &str) -> String {
    let mut command = Command::new(program);
    let output = command.args(arguments.split_whitespace()).env("NO_COLOR", "1").output().unwrap();
    assert!(output.status.success(), "{program} {arguments}");
    String::from_utf8(output.stdout).unwrap()
}

fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    lines.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help")
}

/// The command with which these arguments begin, which may be only a game, or nothing.
pub(crate) fn command_of(arguments: &[&str]) -> Result<&'static str> {
    let mut command = "";
    for name in arguments.iter().take_while(|word| word.starts_with(char::is_lowercase)) {
        if subcommands(&HELP[command]).next().is_some() {
            let longer = HELP.get_key_value(format!("{command} {name}").trim());
            command = longer.context("there is no such command")?.0;
        }
    }
    Ok(command)
}

fn options(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| {
        word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
    })
}

/// Each option among `words` must be one of `command`, or of a command under it.
pub(crate) fn check_options(command: &str, words: &[&str]) -> Result<()> {
    words.iter().flat_map(|word| options(word)).try_for_each(|option| {
        let helps = HELP.iter().filter(|(name, _)| name.starts_with(command));
        let headings = helps.flat_map(|(_, help)| help.lines()).map(str::trim_start);
        let mut known =
            headings.filter(|line| line.starts_with('-')).filter_map(|line| options(line).next());
        ensure!(known.any(|known| known == option), "`ludic {command}` has no option {option}");
        Ok(())
    })
}

#[test]
fn the_help_of_every_command_ends_with_an_example_of_it_that_runs() {
    assert!(HELP.contains_key("nqueens count"), "the walk misses commands");
    let brain = output(env!("CARGO_BIN_EXE_pbrain-ludic"), "--help");
    let commands = HELP.iter().map(|(command, help)| (format!("ludic {command}"), help));
    assert_all(commands.chain([("pbrain-ludic".into(), &brain)]).map(|(command, help)| {
        let heading = help.rsplit_once("\nExample").and_then(|(_, rest)| rest.split_once(':'));
        let (_, script) = heading.with_context(|| format!("{command} has no example"))?;
        ensure!(script.contains(&command), "the example of {command} is of something else");
        Shell::new().run(script).with_context(|| format!("{command} --help"))
    }));
}

#[test]
fn the_completions_and_the_manual_know_every_command() {
    let scripts = ["bash", "zsh", "fish", "elvish", "powershell"]
        .map(|shell| output(LUDIC, &format!("completions {shell}")));
    let page = std::fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for name in HELP.values().flat_map(|help| subcommands(help)) {
        assert!(scripts.iter().all(|script| script.contains(name)), "{name}");
        assert!(page.contains(&format!("`{name}`")), "docs/commands.md lacks {name}");
    }
}
