//! Text as editors and shells save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// Whether these bytes begin with the byte order mark of UTF-16, as Notepad and PowerShell write it.
pub fn is_utf16(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// Reads UTF-8, or UTF-16 if a byte order mark says so. The mark itself is dropped.
///
/// Invalid bytes become U+FFFD. All that is verified is ASCII, so a legacy code page can only spoil a name.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}
