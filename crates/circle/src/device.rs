//! One device of one member.

use pegs_access::{CheckWord, Fingerprint};
use pegs_protocol::{Error, MemberId, clean_name};
use pegs_table::{Millis, TokenHash};
use serde::{Deserialize, Serialize};

use crate::{SeatToken, is_default};

/// Whoever guessed another's could sign that browser out.
const MIN_BROWSER_SECRET: usize = 32;

/// This is also its stored form.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Device {
    pub(crate) id: u64,
    pub(crate) token: TokenHash,
    pub(crate) label: Option<String>,
    pub(crate) added_at: Millis,
    /// Its latest seats, which it loses on being signed out.
    pub(crate) seats: Vec<SeatToken>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) word: Option<CheckWord>,
    /// Of a secret that everyone who uses the same browser shares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) browser: Option<TokenHash>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) provisional_until: Option<Millis>,
}

impl Device {
    /// The check word that it asked under, which goes on telling it from its member's other devices.
    pub(crate) fn word(&self) -> CheckWord {
        self.word.unwrap_or(CheckWord::of_number(self.id))
    }

    pub(crate) fn shares_browser_with(&self, other: &Self) -> bool {
        self.browser.is_some() && self.browser == other.browser
    }
}

impl pegs_access::Device for Device {
    fn id(&self) -> u64 {
        self.id
    }

    fn provisional_until(&self) -> Option<Millis> {
        self.provisional_until
    }
}

/// A member, on one of their devices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SignedIn {
    /// Who.
    pub member: MemberId,
    /// The device's id.
    pub device: u64,
}

/// The token that a new device will hold.
#[derive(Debug, Clone)]
pub struct DeviceToken {
    pub(crate) token: TokenHash,
    pub(crate) label: Option<String>,
    pub(crate) at: Millis,
    pub(crate) browser: Option<TokenHash>,
    pub(crate) address: Option<Fingerprint>,
}

impl DeviceToken {
    /// The label, which is cleaned as a name is, tells the device from its member's others.
    pub fn new(token: TokenHash, label: Option<&str>, at: Millis) -> Result<Self, Error> {
        let label = label.filter(|label| !label.trim().is_empty()).map(clean_name).transpose();
        let label = label.map_err(|error| Error::bad_request(format!("device: {error}")))?;
        Ok(Self { token, label, at, browser: None, address: None })
    }

    /// Says which browser it is, by that browser's secret.
    pub fn in_browser(self, secret: Option<&str>) -> Result<Self, Error> {
        Ok(Self { browser: secret.map(browser_with).transpose()?, ..self })
    }

    /// Says where it asks from, so that one address can't fill the queue.
    #[must_use]
    pub fn at_address(self, address: Fingerprint) -> Self {
        Self { address: Some(address), ..self }
    }
}

pub(crate) fn browser_with(secret: &str) -> Result<TokenHash, Error> {
    if secret.len() < MIN_BROWSER_SECRET {
        return Err(Error::bad_request(format!("browser: give at least {MIN_BROWSER_SECRET} random characters")));
    }
    Ok(TokenHash::of(secret))
}
