//! What Ctrl-C does in `ludic` and in xtask.

/// The handle that Ctrl-C triggers.
pub fn on_ctrl_c() -> anyhow::Result<search_core::Cancel> {
    Ok(host::interruption())
}
