//! Running commands and sessions with nothing but memory, for tests.

use std::path::Path;

use anyhow::Result;
use host::{Files, Memory};
use search_core::Limits;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Request;
use crate::command::{Context, Host, Options};
use crate::session::Session;

/// Its seeds are all 0.
impl Host for Memory {
    fn files(&self) -> &dyn Files {
        self
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.insert(path, bytes);
        Ok(())
    }

    fn fresh_seed(&self) -> u64 {
        0
    }
}

/// The replies to a request in JSON, such as `{"capitals": {"words": {"letters": ["tea"]}}}`.
pub fn replies(host: &Memory, request: Value) -> Result<Vec<Value>> {
    let (options, mut out) = (Options { json: true, ..Options::default() }, Vec::new());
    serde_json::from_value::<Request>(request)?.run(&Context::new(options, host, &mut out))?;
    Ok(serde_json::Deserializer::from_slice(&out).into_iter().collect::<Result<_, _>>()?)
}

/// Runs the searches that a session asks for, until it asks for none.
pub fn settle(session: &mut impl Session, limits: &Limits) {
    while let Some(search) = session.search() {
        search.run(limits)(session);
    }
}

/// Reads one command's request from JSON, and has `start` make a session of it, from the seed 1.
pub fn start<R: DeserializeOwned, S>(
    host: &Memory,
    request: Value,
    start: impl FnOnce(R, &Context<'_>) -> Result<S>,
) -> Result<S> {
    let (options, mut out) = (Options { seed: Some(1), ..Options::default() }, Vec::new());
    start(serde_json::from_value(request)?, &Context::new(options, host, &mut out))
}
