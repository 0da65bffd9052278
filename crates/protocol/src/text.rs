//! What people type: names and chat.

use unicode_segmentation::UnicodeSegmentation;

use crate::{Error, Reason};

/// The longest name, in characters as a reader counts them.
pub const MAX_NAME_LENGTH: usize = 24;
/// The longest line of chat, counted the same way.
pub const MAX_CHAT_LENGTH: usize = 300;

/// Room for a name of long emoji sequences, but not for a tower of accents.
const MAX_NAME_BYTES: usize = 600;
const MAX_CHAT_BYTES: usize = 2400;

/// A name as it is shown: trimmed, on one line, in any script.
pub fn clean_name(typed: &str) -> Result<String, Error> {
    clean(typed, MAX_NAME_LENGTH, MAX_NAME_BYTES, Reason::NameEmpty, Reason::NameTooLong)
}

/// A line of chat as it is shown.
pub fn clean_chat(typed: &str) -> Result<String, Error> {
    clean(typed, MAX_CHAT_LENGTH, MAX_CHAT_BYTES, Reason::ChatEmpty, Reason::ChatTooLong)
}

fn clean(typed: &str, length: usize, bytes: usize, empty: Reason, too_long: Reason) -> Result<String, Error> {
    // An unclosed change of direction would turn the sentence around a name backward.
    let turns_text = |c: &char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let is_blank = |c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{FEFF}')
    };
    let line: String = typed.chars().filter(|c| !turns_text(c)).map(|c| if c.is_control() { ' ' } else { c }).collect();
    match line.trim_matches(is_blank) {
        "" => Err(empty.into()),
        text if text.len() > bytes || text.graphemes(true).count() > length => Err(too_long.into()),
        text => Ok(text.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_trimmed_and_keeps_its_script_and_emoji() {
        for name in ["Gülnarə", "奶奶", "سارة", "<b>Bo</b>", &"👨‍👩‍👧‍👦".repeat(MAX_NAME_LENGTH)]
        {
            assert_eq!(clean_name(&format!("\u{a0} {name}\n")).as_deref(), Ok(name));
        }
        assert_eq!(clean_name("An\0n\u{202E}").as_deref(), Ok("An n"));
    }

    #[test]
    fn a_blank_or_overlong_name_is_refused() {
        assert_eq!(clean_name(" \u{200B}\t"), Err(Reason::NameEmpty.into()));
        assert_eq!(clean_name(&"a".repeat(MAX_NAME_LENGTH + 1)), Err(Reason::NameTooLong.into()));
        assert_eq!(clean_name(&format!("a{}", "\u{301}".repeat(400))), Err(Reason::NameTooLong.into()));
    }
}
