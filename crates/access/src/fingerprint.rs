//! Recognising an address or a name again, without keeping it.

use pegs_protocol::TableCode;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 16 bits of a hash. That tells the few people at one table or circle apart, but 65,000 IPv4 addresses share each value,
/// so it doesn't say who they are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(u16);

impl Fingerprint {
    /// The same text has another fingerprint at each table and circle. Stored ones rely on this never changing.
    pub fn of(place: TableCode, text: &str) -> Self {
        let hash = Sha256::new().chain_update(place.as_str()).chain_update(text).finalize();
        Self(u16::from_be_bytes([hash[0], hash[1]]))
    }
}
