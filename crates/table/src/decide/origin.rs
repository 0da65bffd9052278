//! What the server knows of whoever arrives, beyond what they ask for.

use pegs_access::Fingerprint;

use crate::Millis;

/// Where an [arrival](super::Input::From) comes from. By default nothing is known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// Of their address, at this table.
    pub address: Option<Fingerprint>,
    /// Their device is provisional in the table's circle until then.
    pub provisional_until: Option<Millis>,
    /// They are a member whom the table's circle doesn't know yet.
    pub unknown_in_circle: bool,
}

impl Origin {
    /// Someone of whom only the address is known.
    pub fn at(address: Fingerprint) -> Self {
        Self { address: Some(address), ..Self::default() }
    }
}
