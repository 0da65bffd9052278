//! The key by which a push service knows this server (VAPID, RFC 8292).

use data_encoding::BASE64URL_NOPAD;
use serde_json::json;
use web_push_native::p256::{
    ecdsa::{Signature, SigningKey, signature::Signer},
    elliptic_curve::rand_core::OsRng,
};

use crate::{
    clock::{HOUR, Millis},
    store::{Store, StoreError},
};

/// How often the JWT changes. Apple asks for a new one at most once an hour.
const JWT_PERIOD: Millis = 6 * HOUR;

pub(super) struct ServerKey(SigningKey);

impl ServerKey {
    /// Reads the key from the database, first storing a new one if there is none.
    pub(super) async fn load(store: &Store) -> Result<Self, StoreError> {
        let fresh = hex::encode(SigningKey::random(&mut OsRng).to_bytes());
        let stored = hex::decode(store.push_key(&fresh).await?).ok();
        let key = stored.and_then(|secret| SigningKey::from_slice(&secret).ok());
        key.map(Self).ok_or_else(|| sqlx::Error::Decode("the push key is damaged".into()).into())
    }

    pub(super) fn public(&self) -> String {
        BASE64URL_NOPAD.encode(self.0.verifying_key().to_encoded_point(false).as_bytes())
    }

    /// The `Authorization` header for a request to the service at `origin`.
    ///
    /// The claims stay the same for a whole period, and the signature is deterministic (RFC 6979). So all nodes send
    /// the same JWT, before and after a restart, without keeping it anywhere.
    pub(super) fn authorization(&self, origin: &str, contact: &str, now: Millis) -> String {
        // The end of the next period is 6 to 12 hours away. A service accepts up to 24, by its own clock.
        let expires_at = (now / JWT_PERIOD + 2) * JWT_PERIOD;
        let header = json!({"typ": "JWT", "alg": "ES256"});
        let claims = json!({"aud": origin, "sub": contact, "exp": expires_at / 1000});
        let signed = [header, claims].map(|part| BASE64URL_NOPAD.encode(part.to_string().as_bytes())).join(".");
        let signature: Signature = self.0.sign(signed.as_bytes());
        format!("vapid t={signed}.{}, k={}", BASE64URL_NOPAD.encode(&signature.to_bytes()), self.public())
    }
}
