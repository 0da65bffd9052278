//! A browser's subscription. It is checked when it arrives and before each use, since `--push-host` may have changed.

use data_encoding::BASE64URL_NOPAD;
use pegs_protocol::{Error, Subscribe, SubscriptionKeys};
use pegs_table::TokenHash;
use serde::{Deserialize, Serialize};
use web_push_native::{Auth, p256::PublicKey};

use super::hosts::{Endpoint, PushHosts};
use crate::store::StoredSubscription;

const MAX_LANGUAGE_BYTES: usize = 35;
const MAX_SITE_BYTES: usize = 300;

/// What is stored beside the endpoint.
#[derive(Serialize, Deserialize)]
struct Body {
    keys: SubscriptionKeys,
    language: String,
    site: String,
}

pub(super) struct Subscription {
    pub(super) stored: StoredSubscription,
    pub(super) endpoint: Endpoint,
    pub(super) public_key: PublicKey,
    pub(super) auth: Auth,
    pub(super) language: String,
    /// The address at which the browser reached this server.
    pub(super) site: String,
}

impl Subscription {
    pub(super) fn check(
        token: TokenHash,
        Subscribe { endpoint, keys, language }: Subscribe,
        site: String,
        hosts: &PushHosts,
    ) -> Result<StoredSubscription, Error> {
        if language.len() > MAX_LANGUAGE_BYTES || site.len() > MAX_SITE_BYTES {
            return Err(Error::bad_request("the language or the Host header is too long"));
        }
        let body = serde_json::json!(Body { keys, language, site }).to_string();
        let stored = StoredSubscription { token: token.to_hex(), endpoint, body };
        Self::read(stored, hosts).map(|subscription| subscription.stored)
    }

    pub(super) fn read(stored: StoredSubscription, hosts: &PushHosts) -> Result<Self, Error> {
        let Body { keys, language, site } =
            serde_json::from_str(&stored.body).map_err(|_| Error::bad_request("the subscription is damaged"))?;
        let decode = |text: &str| BASE64URL_NOPAD.decode(text.trim_end_matches('=').as_bytes()).ok();
        let endpoint = hosts.allow(&stored.endpoint);
        let public_key = decode(&keys.p256dh).and_then(|point| PublicKey::from_sec1_bytes(&point).ok());
        Ok(Self {
            stored,
            endpoint: endpoint
                .ok_or_else(|| Error::bad_request("endpoint: this server doesn't know that push service"))?,
            public_key: public_key.ok_or_else(|| Error::bad_request("keys.p256dh: give a P-256 key in base64url"))?,
            auth: decode(&keys.auth)
                .and_then(|bytes| <[u8; 16]>::try_from(bytes).ok().map(Auth::from))
                .ok_or_else(|| Error::bad_request("keys.auth: give 16 bytes in base64url"))?,
            language,
            site,
        })
    }
}
