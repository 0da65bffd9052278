//! The bodies of the routes for Web Push.
#![expect(missing_docs, reason = "docs/notifications.md explains the fields")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The answer to `GET /api/push`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PushInfo {
    /// The server's public key in base64url; absent if push is turned off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// The body of `POST …/subscriptions`: a browser's `PushSubscription` as JSON, and the language to write in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Subscribe {
    pub endpoint: String,
    pub keys: SubscriptionKeys,
    #[serde(default)]
    pub language: String,
}

/// What a message is encrypted with, in base64url.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SubscriptionKeys {
    pub p256dh: String,
    pub auth: String,
}

/// The body of `POST /api/push/unsubscribe`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Unsubscribe {
    pub endpoint: String,
}

/// The answer to `POST /api/tables/{code}/nudge`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Nudged")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NudgeInfo {
    /// Whether any of the player's devices takes notifications.
    pub subscribed: bool,
    /// Whether a push service has accepted this turn's nudge for one of those devices.
    #[serde(default)]
    pub sent: bool,
}

/// The part of [`NudgeInfo`] that was released first. Programs build and match this type, so it never gains a field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Nudged {
    /// Whether any of the player's devices takes notifications.
    pub subscribed: bool,
}
