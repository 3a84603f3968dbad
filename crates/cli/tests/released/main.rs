//! What a program written against the last release relies on is still there.
//!
//! `.ci/promises` runs these tests. It builds the released commit in the folder `LUDIC_RELEASED`: the
//! program as `ludic`, and rustdoc's JSON of each library, as it was in `old/` and as it is in `new/`.
//!
//! That stored files still open is tested by their frozen samples, beside each format's reader.
#![cfg(unix)]

mod commands;
mod items;

use std::path::PathBuf;

fn released(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LUDIC_RELEASED").expect("run .ci/promises")).join(name)
}

#[track_caller]
fn assert_none_broken(breaks: &[String]) {
    assert!(breaks.is_empty(), "{}", breaks.join("\n"));
}
