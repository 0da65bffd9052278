//! Text as editors and shells save it.

use std::borrow::Cow;

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether JSON that begins with these bytes is UTF-16, as Notepad and PowerShell write it.
pub fn is_utf16(start: &[u8]) -> bool {
    utf16_order(start).is_some()
}

fn utf16_order(start: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match start {
        [0xff, 0xfe, ..] | [b'{', 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, b'{', ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Reads UTF-8 or UTF-16, without its byte order mark.
///
/// What is neither becomes U+FFFD. Everything that is checked is ASCII, so a legacy code page can only spoil a name.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match utf16_order(bytes) {
        Some(unit) => {
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16_lossy(units.strip_prefix(&[0xfeff]).unwrap_or(&units)).into()
        }
        None => String::from_utf8_lossy(bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes)),
    }
}
