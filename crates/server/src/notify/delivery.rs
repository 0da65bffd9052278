//! Delivering one message to a push service, and trying again for as long as the message is still true.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use axum::http::{HeaderValue, StatusCode, header};
use http_body_util::Full;
use hyper::body::Bytes;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::{TokioExecutor, TokioTimer},
};
use tokio::{
    sync::{OnceCell, Semaphore},
    task::{JoinHandle, spawn_blocking},
    time::{Instant, sleep, timeout},
};

use super::{
    contact::default_contact, hosts::PushHosts, key::ServerKey, marks, notification::Notification, occasion::Sources,
    request, subscription::Subscription,
};
use crate::{
    clock,
    config::PushConfig,
    metrics::Metrics,
    store::{Store, StoreError},
};

/// The most messages that are being sent or are waiting for another try.
const MESSAGES_IN_HAND: usize = 4096;
const REQUESTS_AT_ONCE: usize = 32;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The pause before each further try, unless the service asks for a longer one.
const PAUSES: [Duration; 3] = [Duration::from_secs(1), Duration::from_secs(10), Duration::from_secs(60)];
/// A message is given up if the service asks for a longer pause than this.
const LONGEST_PAUSE: Duration = Duration::from_secs(600);
/// A message that has waited this long is checked before it is sent. That includes every further try.
const FRESH_FOR: Duration = PAUSES[0];

/// This client follows no redirect and uses no proxy, so a request goes only to the host that was checked.
type HttpClient = Client<HttpsConnector<HttpConnector>, Full<Bytes>>;

/// A notification on its way to one subscription.
struct Message {
    notification: Arc<Notification>,
    to: Subscription,
    made_at: Instant,
}

/// What came of one try.
enum Attempt {
    Accepted,
    /// Nothing was sent, because the message is out of date.
    Stale,
    /// The subscription has ended.
    Gone,
    /// The service would refuse another try too.
    Refused(StatusCode),
    /// Another try may succeed.
    Failed {
        why: String,
        retry_after: Option<Duration>,
    },
}

pub(super) struct Courier {
    pub(super) hosts: PushHosts,
    contact: Option<String>,
    pub(super) sources: Sources,
    store: Store,
    metrics: Arc<Metrics>,
    key: OnceCell<ServerKey>,
    client: OnceCell<HttpClient>,
    in_hand: Arc<Semaphore>,
    requests: Semaphore,
}

impl Courier {
    pub(super) fn new(config: PushConfig, sources: Sources, store: Store, metrics: Arc<Metrics>) -> Arc<Self> {
        Arc::new(Self {
            hosts: PushHosts(config.hosts),
            contact: config.contact,
            sources,
            store,
            metrics,
            key: OnceCell::new(),
            client: OnceCell::new(),
            in_hand: Arc::new(Semaphore::new(MESSAGES_IN_HAND)),
            requests: Semaphore::new(REQUESTS_AT_ONCE),
        })
    }

    pub(super) async fn key(&self) -> Result<&ServerKey, StoreError> {
        self.key.get_or_try_init(|| ServerKey::load(&self.store)).await
    }

    /// Starts a task that delivers the message. If too many messages are in hand, it drops this one instead.
    pub(super) fn dispatch(
        self: &Arc<Self>,
        notification: Arc<Notification>,
        to: Subscription,
    ) -> Option<JoinHandle<()>> {
        let room = self.in_hand.clone().try_acquire_owned().inspect_err(|_| self.metrics.pushed("dropped")).ok()?;
        let (courier, message) = (self.clone(), Message { notification, to, made_at: Instant::now() });
        Some(tokio::spawn(async move {
            let outcome = courier.deliver(&message).await;
            courier.metrics.pushed(outcome);
            drop(room);
        }))
    }

    /// Returns the outcome's name in the metrics.
    async fn deliver(&self, message @ Message { notification, to, .. }: &Message) -> &'static str {
        let mut pauses = PAUSES.into_iter();
        let why = loop {
            let failed = |error| Attempt::Failed { why: format!("{error:#}"), retry_after: None };
            match self.attempt(message).await.unwrap_or_else(failed) {
                Attempt::Accepted => {
                    // If this write fails, a nudge that was sent is reported as not sent, which does no harm.
                    marks::note_accepted(&self.store, &to.stored, notification).await.ok();
                    return "sent";
                }
                Attempt::Stale => return "stale",
                Attempt::Gone => {
                    // If this write fails, the service gives the same answer to the next message.
                    self.store.unsubscribe_endpoint(&to.stored.endpoint).await.ok();
                    return "gone";
                }
                Attempt::Refused(status) => break status.to_string(),
                Attempt::Failed { why, retry_after } => {
                    match pauses.next().map(|pause| pause.max(retry_after.unwrap_or_default())) {
                        Some(pause) if pause <= LONGEST_PAUSE => sleep(pause).await,
                        _ => break why,
                    }
                }
            }
        };
        tracing::warn!(service = to.endpoint.origin, why, "a notification was not delivered");
        "failed"
    }

    async fn attempt(&self, message @ Message { notification, to, .. }: &Message) -> anyhow::Result<Attempt> {
        let _permit = self.requests.acquire().await?;
        // The check comes after the wait for a permit, which can take minutes while a service is not answering.
        if message.made_at.elapsed() >= FRESH_FOR && self.is_stale(message).await? {
            return Ok(Attempt::Stale);
        }
        let client = self.client.get_or_try_init(async || spawn_blocking(new_client).await?).await?;
        let contact = self.contact.clone().unwrap_or_else(|| default_contact(&to.site));
        let authorization = self.key().await?.authorization(&to.endpoint.origin, &contact, clock::now());
        let request = request::build(notification, to, authorization)?;
        let answer = timeout(REQUEST_TIMEOUT, client.request(request)).await??;
        Ok(match answer.status() {
            status if status.is_success() => Attempt::Accepted,
            StatusCode::NOT_FOUND | StatusCode::GONE => Attempt::Gone,
            status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                let retry_after = answer.headers().get(header::RETRY_AFTER).and_then(seconds);
                Attempt::Failed { why: status.to_string(), retry_after }
            }
            status => Attempt::Refused(status),
        })
    }

    async fn is_stale(&self, Message { notification, to, .. }: &Message) -> anyhow::Result<bool> {
        Ok(!marks::is_latest(&self.store, &to.stored, notification).await?
            || notification.occasion.has_passed(&self.sources).await?)
    }
}

/// The operating system verifies certificates, because Windows fetches a root certificate only when it is first needed.
#[allow(deprecated, reason = "the database and NATS use ring too, and one provider is enough")]
fn new_client() -> anyhow::Result<HttpClient> {
    let tls =
        HttpsConnectorBuilder::new().with_provider_and_platform_verifier(rustls::crypto::ring::default_provider());
    let connector = tls.context("reading this machine's root certificates")?.https_or_http().enable_http1().build();
    Ok(Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(connector))
}

fn seconds(header: &HeaderValue) -> Option<Duration> {
    header.to_str().ok()?.parse().ok().map(Duration::from_secs)
}
