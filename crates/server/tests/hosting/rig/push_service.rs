//! A push service on loopback, with the browsers behind it: it checks each signature and decrypts each message.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::{SystemTime, UNIX_EPOCH},
};

use axum::{
    Router,
    body::Bytes,
    extract::Path,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use data_encoding::BASE64URL_NOPAD;
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot},
    time::timeout,
};
use web_push_native::p256::{
    SecretKey,
    ecdsa::{Signature, VerifyingKey, signature::Verifier},
    elliptic_curve::sec1::ToEncodedPoint,
};

use crate::support::{Http, PATIENCE};

/// The browsers' keys never change, so that the subscriptions in a fixture can still be read.
const SECRET: [u8; 32] = [7; 32];
const AUTH: [u8; 16] = [7; 16];

/// The statuses of the next requests. A request is not answered until its status has been given.
type Answers = Arc<Mutex<VecDeque<oneshot::Receiver<u16>>>>;

/// A request whose signature has been checked and whose message has been decrypted.
#[allow(dead_code, reason = "the tests of circles read only the message")]
pub struct Received {
    pub browser: String,
    /// Without its id.
    pub message: Value,
    pub headers: HeaderMap,
    /// The claims of the JWT.
    pub claims: Value,
    /// The body as it was sent.
    pub encrypted: Bytes,
}

pub struct PushService {
    pub origin: String,
    /// The server's, as the browsers were told it.
    server_key: String,
    secret: SecretKey,
    answers: Answers,
    requests: mpsc::UnboundedReceiver<(String, HeaderMap, Bytes)>,
}

impl PushService {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (answers, (sender, requests)) = (Answers::default(), mpsc::unbounded_channel());
        let planned = answers.clone();
        let receive = move |Path(browser): Path<String>, headers: HeaderMap, body: Bytes| async move {
            let answer = planned.lock().unwrap().pop_front();
            sender.send((browser, headers, body)).ok();
            let status = if let Some(answer) = answer { answer.await.unwrap_or(503) } else { 201 };
            (StatusCode::from_u16(status).unwrap(), [("location", "/elsewhere")])
        };
        tokio::spawn(axum::serve(listener, Router::new().route("/{browser}", post(receive))).into_future());
        Self { origin, server_key: String::new(), secret: SecretKey::from_slice(&SECRET).unwrap(), answers, requests }
    }

    pub fn subscription(&self, browser: &str, language: &str) -> Value {
        let point = self.secret.public_key().to_encoded_point(false);
        let keys = json!({"p256dh": BASE64URL_NOPAD.encode(point.as_bytes()), "auth": BASE64URL_NOPAD.encode(&AUTH)});
        json!({"endpoint": format!("{}/{browser}", self.origin), "keys": keys, "language": language})
    }

    /// `place` is the path of a table or a circle.
    pub async fn subscribe(&mut self, server: &Http, place: &str, token: &str, browser: &str, language: &str) {
        let key = server.get("/api/push").await.1["key"].as_str().unwrap().to_owned();
        assert!(self.server_key.is_empty() || self.server_key == key, "the server's key has changed");
        self.server_key = key;
        let server = server.with_header("authorization", &format!("Bearer {token}"));
        let answer = server.post(&format!("{place}/subscriptions"), self.subscription(browser, language)).await;
        assert_eq!(answer.0, 204, "{}", answer.1);
    }

    /// For subscriptions that were made earlier.
    #[allow(dead_code, reason = "only the tests of circles use it")]
    pub fn expect_key(&mut self, key: &Value) {
        self.server_key = key.as_str().unwrap().to_owned();
    }

    /// The statuses for the next requests; 201 after those.
    pub fn answer_with(&self, statuses: &[u16]) {
        for &status in statuses {
            self.answer_later().send(status).unwrap();
        }
    }

    /// Leaves a request unanswered until the test sends its status.
    pub fn answer_later(&self) -> oneshot::Sender<u16> {
        let (status, answer) = oneshot::channel();
        self.answers.lock().unwrap().push_back(answer);
        status
    }

    pub async fn receive(&mut self) -> Received {
        let (browser, headers, encrypted) =
            timeout(PATIENCE, self.requests.recv()).await.expect("a push message").unwrap();
        let claims = self.check_signature(headers["authorization"].to_str().unwrap());
        assert_eq!(headers["content-encoding"], "aes128gcm");
        assert!(headers["ttl"].to_str().unwrap().parse::<u32>().unwrap() > 0);
        let message = web_push_native::decrypt(encrypted.to_vec(), &self.secret, &AUTH.into()).unwrap();
        let mut message: Value = serde_json::from_slice(&message).unwrap();
        message.as_object_mut().unwrap().remove("id").unwrap();
        Received { browser, message, headers, claims, encrypted }
    }

    /// The next request's browser and message, without the message's id.
    pub async fn next(&mut self) -> (String, Value) {
        let Received { browser, message, .. } = self.receive().await;
        (browser, message)
    }

    /// The next request, as "browser: title".
    pub async fn next_title(&mut self) -> String {
        let (browser, message) = self.next().await;
        format!("{browser}: {}", message["title"].as_str().unwrap())
    }

    /// Returns the claims.
    fn check_signature(&self, authorization: &str) -> Value {
        let decode = |text: &str| BASE64URL_NOPAD.decode(text.as_bytes()).unwrap();
        let (token, key) = authorization.strip_prefix("vapid t=").unwrap().split_once(", k=").unwrap();
        assert_eq!(key, self.server_key);
        let (signed, signature) = token.rsplit_once('.').unwrap();
        let signature = Signature::from_slice(&decode(signature)).unwrap();
        VerifyingKey::from_sec1_bytes(&decode(key)).unwrap().verify(signed.as_bytes(), &signature).unwrap();

        let claims: Value = serde_json::from_slice(&decode(signed.split_once('.').unwrap().1)).unwrap();
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
        assert_eq!(claims["aud"], self.origin);
        assert!((now..now + 24 * 3600).contains(&claims["exp"].as_u64().unwrap()));
        claims
    }
}
