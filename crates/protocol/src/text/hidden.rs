//! Characters that draw nothing, and the few places where one changes how its neighbours are drawn.

use icu_properties::props::{
    BinaryProperty, DefaultIgnorableCodePoint, Emoji, EmojiModifier, EnumeratedProperty, ExtendedPictographic,
    GeneralCategory, GeneralCategoryGroup, Ideographic, IndicSyllabicCategory, JoiningType, NoncharacterCodePoint,
    Script, VariationSelector,
};

const NON_JOINER: char = '\u{200C}';
const JOINER: char = '\u{200D}';
const BLACK_FLAG: char = '\u{1F3F4}';
const CANCEL_TAG: char = '\u{E007F}';

/// Whether it takes up room, or breaks the line, without any ink.
pub(super) fn is_blank(c: char) -> bool {
    // Unicode classes these as symbols or letters: an empty braille cell, a half space, two hieroglyphs and a note.
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{2800}' | '\u{303F}' | '\u{13441}' | '\u{13442}' | '\u{1D159}')
}

/// Whether it draws nothing and takes up no room. Changes of direction and the Hangul fillers are among these.
pub(super) fn is_hidden(c: char) -> bool {
    // The ranges are annotation and layout controls, and the placeholder that a pasted picture leaves.
    DefaultIgnorableCodePoint::for_char(c)
        || NoncharacterCodePoint::for_char(c)
        || matches!(c, '\u{FFF9}'..='\u{FFFC}' | '\u{13430}'..='\u{1343F}' | '\u{16FE4}')
}

/// Whether it is drawn on the character before it.
pub(super) fn is_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(GeneralCategory::for_char(c))
}

/// Drops every hidden character that does no work where it stands.
pub(super) fn without_hidden(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    // The latest character that is neither hidden nor a mark.
    let mut base = ' ';
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        let before = kept.chars().next_back().unwrap_or(' ');
        let after = characters.peek().copied().unwrap_or(' ');
        if !is_hidden(c) || does_work(c, base, before, after) {
            kept.push(c);
        }
        if !is_hidden(c) && !is_mark(c) {
            base = c;
        }
    }
    kept
}

fn does_work(hidden: char, base: char, before: char, after: char) -> bool {
    let is_tag = |c| ('\u{E0020}'..CANCEL_TAG).contains(&c);
    match hidden {
        JOINER | NON_JOINER if matches!(before, JOINER | NON_JOINER) => false,
        JOINER if is_picture(base) => is_picture(after),
        // A joiner may also end a word, as in Malayalam.
        JOINER => is_shaped(base),
        NON_JOINER => is_shaped(base) && !is_hidden(after) && (after.is_alphabetic() || is_mark(after)),
        // The flags of England, Scotland and Wales are a black flag with tags.
        _ if is_tag(hidden) => before == BLACK_FLAG || is_tag(before),
        CANCEL_TAG => is_tag(before),
        '\u{FE0E}' | '\u{FE0F}' => Emoji::for_char(before) || is_picture(before),
        _ if Script::for_char(hidden) == Script::Mongolian => {
            Script::for_char(base) == Script::Mongolian && hidden != before
        }
        _ => VariationSelector::for_char(hidden) && Ideographic::for_char(before),
    }
}

fn is_picture(c: char) -> bool {
    ExtendedPictographic::for_char(c) || EmojiModifier::for_char(c)
}

/// Whether it is a letter whose shape depends on its neighbours, as in Persian or Hindi.
fn is_shaped(c: char) -> bool {
    c.is_alphabetic()
        && (JoiningType::for_char(c) != JoiningType::NonJoining
            || IndicSyllabicCategory::for_char(c) != IndicSyllabicCategory::Other)
}
