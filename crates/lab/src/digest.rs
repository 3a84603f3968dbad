//! Telling whether something has changed.

/// A CRC-32 of some texts. It guards against accidents, not against forgery.
pub(crate) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    format!("{:08x}", hasher.finalize())
}
