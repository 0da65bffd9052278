//! Waiting to be let in. A request is one browser asking, and never replaces another's.

use pegs_protocol::{Error, Reason};
use serde::{Deserialize, Serialize};

use crate::{DAY, Fingerprint, Millis, TokenHash};

/// Spelt alike in English and Azerbaijani, so that two screens agree whatever their languages. A word is stored as its
/// place here, so the list never changes. None is a browser's name, since a device is shown by both.
/// None has more than six letters, so that it fits one line of a phone with the largest text.
const WORDS: [&str; 64] = [
    "PIANO", "RADIO", "ROBOT", "DOMINO", "ATLAS", "PANDA", "METRO", "MOTOR", "DELTA", "PLANET", "PILOT", "MEDAL",
    "FILM", "PARK", "TENNIS", "DISK", "FORMAT", "ARENA", "LAVA", "METEOR", "ORBIT", "POKER", "RADAR", "PUMA", "IDEAL",
    "SULTAN", "SONATA", "NEON", "VILLA", "PANEL", "KOALA", "SODA", "AROMA", "MODEL", "TENOR", "BANK", "PORTAL", "MARS",
    "SALON", "DRAMA", "FAUNA", "FLORA", "FORUM", "SERIAL", "KARATE", "MOMENT", "TITAN", "KARMA", "BARON", "ALIBI",
    "ATOM", "BRAVO", "DOLLAR", "FINAL", "KIMONO", "MARKER", "DUET", "TOTEM", "SOLO", "POSTER", "SUMO", "TRIO",
    "TUNDRA", "VIDEO",
];
/// How many addresses it takes to fill a queue.
const SHARES: usize = 4;

/// When a request that was made at this time stops waiting.
pub const fn request_lapses_at(asked_at: Millis) -> Millis {
    asked_at + DAY
}

/// A word that both the asker and whoever answers are shown. It is no secret: it only tells requests apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CheckWord(u8);

impl CheckWord {
    /// The word for a request or a device that was stored without one.
    pub const fn of_number(number: u64) -> Self {
        Self((number % WORDS.len() as u64) as u8)
    }

    /// The token's own word, or else the next one that is free. If none is, the token's own.
    pub fn choose(token: &TokenHash, is_taken: impl Fn(Self) -> bool) -> Self {
        let mut words = (0..WORDS.len() as u64).map(|step| Self::of_number(token.number() + step));
        words.find(|&word| !is_taken(word)).unwrap_or(Self::of_number(token.number()))
    }

    /// The word, in capitals.
    pub const fn as_str(self) -> &'static str {
        WORDS[self.0 as usize % WORDS.len()]
    }
}

/// How many requests may wait at one table or circle.
///
/// ```
/// use pegs_access::{Fingerprint, Queue};
/// use pegs_protocol::TableCode;
///
/// let [stranger, member] = ["192.0.2.1", "192.0.2.2"].map(|it| Some(Fingerprint::of(TableCode::from_random(1), it)));
/// assert!(Queue::AT_TABLE.admit([stranger; 8], stranger).is_err());
/// assert!(Queue::AT_TABLE.admit([stranger; 8], member).is_ok());
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Queue {
    per_address: usize,
}

impl Queue {
    /// A table's.
    pub const AT_TABLE: Self = Self { per_address: 8 };
    /// A circle's, which is as long as there are check words.
    pub const IN_CIRCLE: Self = Self { per_address: WORDS.len() / SHARES };

    /// Refuses a request from an address that has its share of those `waiting`. Unknown addresses count as one.
    pub fn admit(
        self,
        waiting: impl IntoIterator<Item = Option<Fingerprint>>,
        from: Option<Fingerprint>,
    ) -> Result<(), Error> {
        let (all, own) = waiting.into_iter().fold((0, 0), |(all, own), it| (all + 1, own + usize::from(it == from)));
        if own < self.per_address && all < SHARES * self.per_address {
            Ok(())
        } else {
            Err(Reason::TooManyRequests.into())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_full_queue_has_no_word_twice_even_if_every_token_wants_the_same() {
        let mut taken = Vec::new();
        while Queue::IN_CIRCLE.admit(taken.iter().map(|_| None), Some(address())).is_ok() {
            taken.push(CheckWord::choose(&TokenHash::of("token"), |word| taken.contains(&word)));
        }
        assert_eq!(taken.iter().map(|word| word.as_str()).collect::<BTreeSet<_>>().len(), 64);
        assert!(taken.iter().all(|word| word.as_str().len() <= 6));
    }

    fn address() -> Fingerprint {
        Fingerprint::of(pegs_protocol::TableCode::from_random(1), "192.0.2.1")
    }
}
