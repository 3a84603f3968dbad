//! Running `ludic` as a user does.

use std::process::Output;

use serde_json::Value;

/// What a run printed, and how it ended.
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    /// Each line of the output, as JSON.
    pub(crate) fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The one JSON object of a run that answered.
    pub(crate) fn answer(&self) -> Value {
        assert_eq!((self.code, self.out.lines().count()), (0, 1), "{}{}", self.out, self.err);
        self.lines().remove(0)
    }
}

/// Runs `ludic` with the words of `command` and then `more` as its arguments.
pub(crate) fn ludic(command: &str, more: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut ludic = assert_cmd::cargo::cargo_bin_cmd!("ludic");
    ludic.env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE");
    ludic.args(command.split(' ')).args(more).write_stdin(input);
    let Output { status, stdout, stderr } = ludic.output().unwrap();
    let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: status.code().unwrap(), out, err }
}
