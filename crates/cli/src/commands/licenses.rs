//! `ludic licenses`.

use std::io::Write;

use anyhow::Result;
use search_core::Status;
use serde_json::json;

use crate::exit::Exit;
use crate::session::{Session, write_json};

/// Each set of other people's data in the program, with its notice.
const NOTICES: [(&str, &str); 1] =
    [("SCOWL, the English word list", wordament::dict::ENGLISH_NOTICE)];

pub(super) fn run(session: &mut Session) -> Result<Exit> {
    if session.options.common.json {
        let licenses = NOTICES.map(|(name, notice)| json!({ "name": name, "notice": notice }));
        write_json(&mut session.out, &json!({ "status": Status::Solved, "licenses": licenses }))?;
        return Ok(Exit::Answered);
    }
    writeln!(
        session.out,
        "Ludic is under the MIT license or the Apache License 2.0, at your choice."
    )?;
    writeln!(session.out, "The data that it embeds have these notices.")?;
    for (name, notice) in NOTICES {
        write!(session.out, "\n{name}\n{}\n\n{notice}", "=".repeat(name.len()))?;
    }
    Ok(Exit::Answered)
}
