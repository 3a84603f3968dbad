//! The commands, their flags, their exit codes and their fields in JSON.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{assert_none_broken, released};

const LUDIC: &str = env!("CARGO_BIN_EXE_ludic");
const SCRIPT: &str = include_str!("commands.txt");

/// Each command below `words`, and each of its flags and their values, as on a command line.
fn usages(program: &Path, words: &str) -> BTreeSet<String> {
    let output = Command::new(program).args(words.split_whitespace()).arg("--help").output();
    let help = String::from_utf8(output.unwrap().stdout).unwrap();
    let mut all = BTreeSet::from([words.to_owned()]);
    for line in help.lines().map(str::trim_start).filter(|line| line.starts_with('-')) {
        let flags = line.split([' ', ',']).filter(|word| !word.is_empty());
        let values =
            line.split("[possible values: ").skip(1).flat_map(|list| list.split([',', ']']));
        for flag in flags.take_while(|word| word.starts_with('-')) {
            all.insert(format!("{words} {flag}"));
            all.extend(values.clone().map(|value| format!("{words} {flag} {}", value.trim())));
        }
    }
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    for name in
        listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help")
    {
        all.extend(usages(program, format!("{words} {name}").trim()));
    }
    all
}

/// The exit code of a line of the script, and the path and the type of each value that it prints.
fn behaviour(program: &Path, folder: &Path, line: &str) -> BTreeSet<String> {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("ludic() {{ \"$LUDIC\" --threads 1 \"$@\"; }}; {line}"));
    let output = shell.env("LUDIC", program).current_dir(folder).output().unwrap();
    let mut facts = BTreeSet::from([output.status.to_string()]);
    for value in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
        add_fields("", &value.expect(line), &mut facts);
    }
    facts
}

fn add_fields(path: &str, value: &Value, facts: &mut BTreeSet<String>) {
    facts.insert(format!("the field {path}"));
    let kind = match value {
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(name, field)| add_fields(&format!("{path}.{name}"), field, facts));
            "an object"
        }
        Value::Array(items) => {
            for item in items {
                add_fields(&format!("{path}[]"), item, facts);
            }
            "an array"
        }
        Value::String(status) if path == ".status" => status,
        Value::String(_) => "a string",
        Value::Number(_) => "a number",
        Value::Bool(_) => "a boolean",
        Value::Null => return,
    };
    facts.insert(format!("{path} as {kind}"));
}

#[test]
fn every_command_and_flag_is_still_there() {
    let (old, new) = (usages(&released("ludic"), ""), usages(LUDIC.as_ref(), ""));
    assert!(old.contains("nqueens count --kernel portable"), "the help is misread");
    assert_none_broken(
        &old.difference(&new).map(|gone| format!("ludic {gone}")).collect::<Vec<_>>(),
    );

    // The script below must leave out no command that answers in JSON.
    let is_command = |usage: &&String| usage.split(' ').count() == 2 && !usage.contains('-');
    let untried = old.iter().filter(is_command).filter(|command| !SCRIPT.contains(&**command));
    assert_none_broken(
        &untried.map(|command| format!("commands.txt lacks {command}")).collect::<Vec<_>>(),
    );
}

#[test]
fn every_command_keeps_its_exit_code_and_its_fields() {
    let (old_folder, new_folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut breaks = Vec::new();
    for line in SCRIPT.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (code, line) = line.split_once(' ').unwrap();
        let old = behaviour(&released("ludic"), old_folder.path(), line);
        assert!(old.contains(&format!("exit status: {code}")), "the release, at `{line}`: {old:?}");
        let new = behaviour(LUDIC.as_ref(), new_folder.path(), line);
        breaks.extend(old.difference(&new).map(|fact| format!("`{line}` lost {fact}")));
    }
    assert_none_broken(&breaks);
}
