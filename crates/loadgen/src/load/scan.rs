//! Picks a few fields out of a message without parsing it, which would cost the generator more than the server spends.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use serde::Deserialize;
use serde_json::value::RawValue;

/// Text to look for.
pub struct Needle(LazyLock<Finder<'static>>);

macro_rules! needles {
    ($($name:ident = $text:literal;)+) => {
        $(pub static $name: Needle = Needle(LazyLock::new(|| Finder::new($text)));)+
    };
}

needles! {
    SEQ = r#""seq":"#;
    TURN_ID = r#""turn_id":"#;
    PHASE = r#""phase":""#;
    LEGAL = r#""legal":"#;
    EVENT = r#""events":[{"#;
    DEALT = r#""events":[{"type":"dealt""#;
    GOES_HOME = r#""to":"H"#;
    OVERSHOOTS = r#""overshoots""#;
}

impl Needle {
    /// What follows its first occurrence.
    pub fn after<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.0.find(text.as_bytes()).map(|at| &text[at + self.0.needle().len()..])
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.after(text).is_some()
    }

    pub fn number(&self, text: &str) -> Option<u64> {
        self.after(text)?.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
    }
}

/// Chooses from the list of legal actions that `text` begins with: into home if it can, and not past it. Someone
/// who `dawdles` does the opposite.
pub fn choose(text: &str, dawdles: bool) -> serde_json::Result<Option<&str>> {
    let actions = Vec::<&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text))?;
    let merit = |action: &&str| (OVERSHOOTS.is_in(action) == dawdles, GOES_HOME.is_in(action) != dawdles);
    Ok(actions.into_iter().map(RawValue::get).max_by_key(merit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_after_its_key() {
        let diff = r#"{"type":"diff","seq":13,"patch":{"game":{"turn":2,"turn_id":41}}}"#;
        assert_eq!((SEQ.number(diff), TURN_ID.number(diff)), (Some(13), Some(41)));
        assert_eq!(SEQ.number(r#"{"type":"ping"}"#), None);
    }

    #[test]
    fn the_choice_goes_home_rather_than_on_and_on_rather_than_past() {
        let [home, on, past] = [r#"{"steps":[{"to":"H1"}]}"#, r#"{"steps":[{"to":"T1"}]}"#, r#"{"overshoots":[0]}"#];
        assert_eq!(choose(&format!(r#"[{past},{home},{on}],"unplayable":[]}}"#), false).unwrap(), Some(home));
        assert_eq!(choose(&format!("[{on},{past}]}}"), false).unwrap(), Some(on));
        assert_eq!(choose("[]}", false).unwrap(), None);
        assert_eq!(choose(&format!("[{home},{past},{on}]}}"), true).unwrap(), Some(past));
    }
}
