//! Every shuffle of a game, from its seed. `docs/fair-deal.md` gives the method; it must never change.

use std::str::FromStr;

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
use sha2::{Digest, Sha256};

use crate::{
    Card, RuleSet, TableSize,
    spelling::{Misspelt, spelt_as_text},
};

/// Declares 32 bytes that are written as 64 hexadecimal digits.
macro_rules! hex_bytes {
    ($(#[$doc:meta])* $type:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $type([u8; 32]);

        spelt_as_text!($type, "^[0-9a-f]{64}$");

        impl $type {
            fn spelling(self) -> String {
                hex::encode(self.0)
            }
        }

        impl FromStr for $type {
            type Err = Misspelt;

            fn from_str(text: &str) -> Result<Self, Misspelt> {
                hex::FromHex::from_hex(text).map(Self).map_err(|_| Misspelt::new(text, "64 hexadecimal digits"))
            }
        }
    };
}

hex_bytes!(
    /// The secret from which all of a game's shuffles follow.
    ///
    /// ```
    /// use pegs_engine::{RuleSet, Seed, TableSize};
    ///
    /// let deck = || Seed::from([7; 32]).deck_under(TableSize::Four, &RuleSet::default());
    /// assert_eq!(deck().len(), 162);
    /// assert_eq!(deck(), deck());
    /// ```
    Seed
);
hex_bytes!(
    /// The SHA-256 of a seed's 32 bytes, which commits to it without showing it.
    SeedHash
);

impl From<[u8; 32]> for Seed {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl Seed {
    /// What is shown before the cut.
    pub fn hash(&self) -> SeedHash {
        SeedHash(Sha256::digest(self.0).into())
    }

    /// The game's deck before the cut, top card first.
    pub fn deck_under(&self, size: TableSize, rules: &RuleSet) -> Vec<Card> {
        let mut cards = rules.deck(size);
        self.shuffle(0, &mut cards);
        cards
    }

    /// The game's `number`-th shuffle: 0 for the deal, then 1, 2, … for the discards.
    pub fn shuffle<T>(&self, number: u64, cards: &mut [T]) {
        let mut stream = ChaCha20Rng::from_seed(self.0);
        stream.set_stream(number);
        for last in (1..cards.len()).rev() {
            cards.swap(last, below(last as u64 + 1, &mut stream) as usize);
        }
    }
}

/// A number below `bound`, skipping the words that would favour the low ones.
fn below(bound: u64, stream: &mut ChaCha20Rng) -> u64 {
    let fair_words = (1 << 32) / bound * bound;
    loop {
        let word = u64::from(stream.next_u32());
        if word < fair_words {
            return word % bound;
        }
    }
}
