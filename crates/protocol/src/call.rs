//! A table's call. The audio goes straight between browsers, and the server only introduces them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::MemberId;

/// The largest `data` of a `signal`.
pub const MAX_SIGNAL_BYTES: usize = 6 * 1024;

/// What a device is known by in a call. It is a hash of the device's own key, so no other device can take it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CallerId(u64);

impl CallerId {
    /// Keeps 48 bits of the hash, which a JavaScript number holds exactly.
    pub const fn from_hash([a, b, c, d, e, f, ..]: [u8; 32]) -> Self {
        Self(u64::from_be_bytes([0, 0, a, b, c, d, e, f]))
    }
}

/// A device in a call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Caller {
    /// Where a `signal` for it is sent.
    pub id: CallerId,
    /// The people at that device.
    pub members: Vec<MemberId>,
    /// It says that its microphone is on.
    pub microphone: bool,
}

impl Caller {
    /// A device with one person at it so far.
    pub fn new(id: CallerId, member: MemberId, microphone: bool) -> Self {
        Self { id, members: vec![member], microphone }
    }
}

/// A STUN or TURN server, in the form that `RTCPeerConnection` takes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct IceServer {
    /// Its addresses.
    pub urls: Vec<String>,
    /// For TURN.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub username: Option<String>,
    /// For TURN: a short-lived password.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credential: Option<String>,
}

impl IceServer {
    /// `login` is a user name and a password.
    pub fn new(urls: Vec<String>, login: Option<(String, String)>) -> Self {
        let (username, credential) = login.unzip();
        Self { urls, username, credential }
    }
}
