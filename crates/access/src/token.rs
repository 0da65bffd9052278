//! Tokens, which prove who a member is, and the keys that let a request for one be repeated.

use std::str::FromStr;

use pegs_protocol::{Error, Reason, TableCode};
use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const MIN_KEY_LENGTH: usize = 32;

/// A token in the clear, on its way to its holder. It has no `Debug`, so that it can't reach a log.
pub struct Token(String);

impl Token {
    /// 128 random bits.
    pub fn new(rng: &mut impl CryptoRng) -> Self {
        Self(hex::encode(rng.random::<[u8; 16]>()))
    }

    /// What is stored of it.
    pub fn hash(&self) -> TokenHash {
        TokenHash::of(&self.0)
    }

    /// The text that its holder is given.
    pub fn reveal(self) -> String {
        self.0
    }
}

/// All that a server keeps of a token: its SHA-256.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] [u8; 32]);

impl TokenHash {
    /// The hash of what a client sent as its token.
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }

    /// As it is stored.
    pub fn to_hex(&self) -> String {
        hex::encode(self.0)
    }

    /// The hash itself.
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.0
    }

    /// Reads what [`to_hex`](Self::to_hex) wrote.
    pub fn from_hex(stored: &str) -> Option<Self> {
        hex::FromHex::from_hex(stored).ok().map(Self)
    }

    /// A number to name the token by in a list. It is above every id that is counted up from 1, and exact in JavaScript.
    pub fn number(&self) -> u64 {
        let [a, b, c, d, e, f, ..] = self.0;
        u64::from_be_bytes([0, 1, a, b, c, d, e, f])
    }
}

/// A client's secret for one request. The new token and table code follow from it, so any node answers a repeat alike
/// without having stored the key.
///
/// ```
/// use pegs_access::IdempotencyKey;
///
/// let key = || "6f1c2a90d4b84e7fa3c5e8017b92d6f4".parse::<IdempotencyKey>().unwrap();
/// let code = key().code(0);
/// assert_eq!(key().token(code).hash(), key().token(code).hash());
/// assert!("too short".parse::<IdempotencyKey>().is_err());
/// ```
pub struct IdempotencyKey(String);

impl IdempotencyKey {
    /// For a request that came without one.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(hex::encode(rng.random::<[u8; 32]>()))
    }

    /// The code to try for a new table, after `attempt` others proved taken.
    pub fn code(&self, attempt: u8) -> TableCode {
        let [a, b, c, d, e, f, g, h, ..] = self.derive("code", &[attempt]);
        TableCode::from_random(u64::from_be_bytes([a, b, c, d, e, f, g, h]))
    }

    /// The token at a table.
    pub fn token(&self, code: TableCode) -> Token {
        Token(hex::encode(&self.derive("token", code.as_str().as_bytes())[..16]))
    }

    /// Must never change, or a repeat at a node of another release would make a second table or member.
    fn derive(&self, purpose: &str, detail: &[u8]) -> [u8; 32] {
        Sha256::new().chain_update(purpose).chain_update(detail).chain_update(&self.0).finalize().into()
    }
}

impl FromStr for IdempotencyKey {
    type Err = Error;

    fn from_str(key: &str) -> Result<Self, Error> {
        if key.len() >= MIN_KEY_LENGTH { Ok(Self(key.to_owned())) } else { Err(Reason::BadKey.into()) }
    }
}
