//! Tokens: the only proof of a seat.

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A new token in the clear, on its way to its holder. It has no `Debug`, so that it can't reach a log.
pub(crate) struct Token(String);

impl Token {
    pub(crate) fn new(rng: &mut impl CryptoRng) -> Self {
        Self(hex::encode(rng.random::<[u8; 16]>()))
    }

    pub(crate) fn hash(&self) -> TokenHash {
        TokenHash::of(&self.0)
    }

    pub(crate) fn reveal(self) -> String {
        self.0
    }
}

/// All that the server keeps of a token. It also tells one person from another, wherever they sit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TokenHash(#[serde(with = "hex")] [u8; 32]);

impl TokenHash {
    pub(crate) fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}
