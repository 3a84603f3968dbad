//! What Ctrl-C does in `ludic` and in xtask.

use anyhow::Result;
use search_core::Cancel;

/// A handle that the first Ctrl-C triggers. The second ends the program with exit code 3, for it may
/// not be searching, but waiting for input, say.
pub fn on_ctrl_c() -> Result<Cancel> {
    let cancel = Cancel::new();
    let handle = cancel.clone();
    ctrlc::set_handler(move || {
        if handle.is_cancelled() { std::process::exit(3) } else { handle.cancel() }
    })?;
    Ok(cancel)
}
