//! What people type: names and chat.

mod hidden;

use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use unicode_segmentation::UnicodeSegmentation;

use self::hidden::{is_blank, is_hidden, is_mark, without_hidden};
use crate::{Error, Reason};

/// The longest name, in characters as a reader counts them.
pub const MAX_NAME_LENGTH: usize = 24;
/// The longest line of chat, counted the same way.
pub const MAX_CHAT_LENGTH: usize = 300;
/// The longest title of a circle, counted the same way.
pub const MAX_TITLE_LENGTH: usize = 60;

/// Room for a name of long emoji sequences, but not for a tower of accents.
const MAX_NAME_BYTES: usize = 600;
const MAX_CHAT_BYTES: usize = 2400;

/// A name as it is shown: in any script, with single spaces, and cleaned as [`clean_chat`] cleans.
///
/// ```
/// assert_eq!(pegs_protocol::clean_name(" Mary \u{AD} Ann\n").unwrap(), "Mary Ann");
/// assert!(pegs_protocol::clean_name("\u{2062}").is_err());
/// ```
pub fn clean_name(typed: &str) -> Result<String, Error> {
    let name = single_spaced(&clean(typed));
    check(name, MAX_NAME_LENGTH, MAX_NAME_BYTES, Reason::NameEmpty, Reason::NameTooLong)
}

/// A circle's title as it is shown, cleaned as a name is.
pub fn clean_title(typed: &str) -> Result<String, Error> {
    check(single_spaced(&clean(typed)), MAX_TITLE_LENGTH, MAX_NAME_BYTES, Reason::TitleEmpty, Reason::TitleTooLong)
}

/// A line of chat as it is shown: trimmed, on one line, in Unicode's composed form (NFC), and with no hidden
/// character but those that shape a word or an emoji.
pub fn clean_chat(typed: &str) -> Result<String, Error> {
    check(clean(typed), MAX_CHAT_LENGTH, MAX_CHAT_BYTES, Reason::ChatEmpty, Reason::ChatTooLong)
}

/// Whether two names differ only in letter case, spacing, hidden characters or the way a letter or an apostrophe is
/// encoded.
///
/// ```
/// assert!(pegs_protocol::same_name("Zoë", "zoe\u{308}\u{200D}"));
/// assert!(!pegs_protocol::same_name("Zoë", "Zoe"));
/// ```
pub fn same_name(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

/// What [`same_name`] compares.
pub fn name_key(name: &str) -> String {
    let visible: String = name.chars().filter(|&c| !is_hidden(c)).collect();
    // By way of capitals, so that ı meets i and ß meets ss. A small İ keeps a dot of its own.
    let small = Normalizer::new_nfkc().normalize(&visible).to_uppercase().to_lowercase().replace("i\u{307}", "i");
    single_spaced(&Normalizer::new_nfc().normalize(&small.replace(['’', '‘', 'ʼ'], "'")))
}

fn clean(typed: &str) -> String {
    let is_space = |c: char| c.is_whitespace() && !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}');
    let line: String =
        without_hidden(typed).chars().map(|c| if is_blank(c) && !is_space(c) { ' ' } else { c }).collect();
    // A mark with no letter of its own would be drawn on the text before the name.
    let line = line.trim_start_matches(|c| is_blank(c) || is_mark(c)).trim_end();
    Normalizer::new_nfc().normalize(line).into_owned()
}

fn single_spaced(text: &str) -> String {
    text.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn check(text: String, length: usize, bytes: usize, empty: Reason, too_long: Reason) -> Result<String, Error> {
    if text.is_empty() {
        Err(empty.into())
    } else if text.len() > bytes || text.graphemes(true).count() > length {
        Err(too_long.into())
    } else {
        Ok(text)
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

    #[test]
    fn what_draws_nothing_is_empty() {
        let formats = "\u{AD}\u{34F}\u{61C}\u{180E}\u{200C}\u{200D}\u{2062}\u{206F}\u{FE0F}\u{1D173}\u{E0041}\u{E0100}";
        let fillers = "\u{115F}\u{1160}\u{17B4}\u{2800}\u{3164}\u{FFA0}\u{1D159}\u{FFF9}\u{FFFC}\u{FFFF}";
        let marks = "\u{301}\u{20E3}\u{93E}";
        let all = [formats, fillers, marks].join(" ");
        for typed in all.chars().map(String::from).chain([all.clone()]) {
            assert_eq!(clean_name(&typed), Err(Reason::NameEmpty.into()), "{typed:?}");
            assert_eq!(clean_chat(&typed), Err(Reason::ChatEmpty.into()), "{typed:?}");
        }
    }

    #[test]
    fn no_hidden_character_makes_a_second_ann() {
        let hidden: Vec<char> = ('\0'..=char::MAX).filter(|&c| is_hidden(c)).collect();
        assert!(hidden.len() > 4000);
        for c in hidden {
            assert_eq!(clean_name(&format!("{c}A{c}nn{c} {c}")).as_deref(), Ok("Ann"), "{c:?}");
        }
        assert_eq!(clean_name("\u{301}Zoe\u{AD}\u{308} \u{a0}B").as_deref(), Ok("Zoë B"));
    }

    #[test]
    fn hidden_characters_that_shape_a_word_or_an_emoji_stay() {
        let words =
            ["علی\u{200C}رضا", "क्\u{200D}ष", "क्\u{200C}ष", "ශ්\u{200D}රී", "രാമന്\u{200D}", "葛\u{E0100}", "ᠠ\u{180B}"];
        let scotland = "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}";
        let emoji = ["❤\u{FE0F}", "1\u{FE0F}\u{20E3}", "🏳\u{FE0F}\u{200D}🌈", "👩🏽\u{200D}⚕\u{FE0F}", "🇦🇿", scotland];
        for text in words.into_iter().chain(emoji) {
            assert_eq!(clean_name(text).as_deref(), Ok(text));
        }
        assert_eq!(clean_chat("( ͡° ͜ʖ ͡°)  ok\u{a0}!").as_deref(), Ok("( ͡° ͜ʖ ͡°)  ok\u{a0}!"));
        assert_eq!(clean_name("علی\u{200C}\u{200C}رضا\u{200C} 🃏\u{200D}").as_deref(), Ok("علی\u{200C}رضا 🃏"));
    }

    #[test]
    fn namesakes_may_differ_in_case_spacing_and_hidden_characters() {
        for (one, other) in [
            ("علی\u{200C}رضا", "علیرضا"),
            ("❤\u{FE0F}", "❤"),
            ("ＡＮＮ  B", "ann b"),
            ("İlkin", "ilkin"),
            ("ILKIN", "İlkin"),
            ("QIZIL", "qızıl"),
            ("Groß", "GROSS"),
            ("O’Neil", "o'neil"),
            ("ΝΊΚΟΣ", "Νίκος"),
        ] {
            assert!(same_name(one, other), "{one}");
        }
        assert!(!same_name("Ann", "Anna") && !same_name("Mary Ann", "Maryann"));
    }
}
