//! Getting one message to a push service.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use axum::http::{HeaderValue, Response, StatusCode, header};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::{TokioExecutor, TokioTimer},
};
use tokio::{
    sync::{OnceCell, Semaphore},
    task::spawn_blocking,
    time::{sleep, timeout},
};
use web_push_native::WebPushBuilder;

use super::{hosts::PushHosts, key::ServerKey, subscription::Subscription};
use crate::{
    clock,
    metrics::Metrics,
    store::{Store, StoreError},
};

/// Those that wait for another try count too.
const MESSAGES_IN_HAND: usize = 4096;
const REQUESTS_AT_ONCE: usize = 32;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// Before each further try, unless the service asks for longer.
const PAUSES: [Duration; 3] = [Duration::from_secs(1), Duration::from_secs(10), Duration::from_secs(60)];
/// A message is given up if the service asks for more.
const LONGEST_PAUSE: Duration = Duration::from_secs(600);

/// It follows no redirect and uses no proxy, so a request goes only to the host that was checked.
type HttpClient = Client<HttpsConnector<HttpConnector>, Full<Bytes>>;

pub(super) struct Courier {
    pub(super) hosts: PushHosts,
    store: Store,
    metrics: Arc<Metrics>,
    key: OnceCell<ServerKey>,
    client: OnceCell<HttpClient>,
    in_hand: Arc<Semaphore>,
    requests: Semaphore,
}

impl Courier {
    pub(super) fn new(hosts: PushHosts, store: Store, metrics: Arc<Metrics>) -> Arc<Self> {
        let (in_hand, requests) = (Arc::new(Semaphore::new(MESSAGES_IN_HAND)), Semaphore::new(REQUESTS_AT_ONCE));
        Arc::new(Self { hosts, store, metrics, key: OnceCell::new(), client: OnceCell::new(), in_hand, requests })
    }

    pub(super) async fn key(&self) -> Result<&ServerKey, StoreError> {
        self.key.get_or_try_init(|| ServerKey::load(&self.store)).await
    }

    /// Delivers in a task of its own, if there is room for one.
    pub(super) fn dispatch(self: &Arc<Self>, to: Subscription, message: Vec<u8>, lifetime: Duration) {
        let Ok(room) = self.in_hand.clone().try_acquire_owned() else { return self.metrics.pushed("dropped") };
        let courier = self.clone();
        tokio::spawn(async move {
            let outcome = courier.deliver(&to, &message, lifetime).await;
            courier.metrics.pushed(outcome);
            drop(room);
        });
    }

    /// Returns the outcome's name in the metrics.
    async fn deliver(&self, to: &Subscription, message: &[u8], lifetime: Duration) -> &'static str {
        let mut pauses = PAUSES.into_iter();
        let why = loop {
            let (why, asked) = match self.post(to, message, lifetime).await.map(Response::into_parts) {
                Ok((answer, _)) => match answer.status {
                    status if status.is_success() => return "sent",
                    StatusCode::NOT_FOUND | StatusCode::GONE => {
                        // If this fails, the next message finds out again.
                        self.store.unsubscribe_endpoint(&to.id).await.ok();
                        return "gone";
                    }
                    status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                        (status.to_string(), answer.headers.get(header::RETRY_AFTER).and_then(seconds))
                    }
                    status => break status.to_string(),
                },
                Err(error) => (format!("{error:#}"), None),
            };
            match pauses.next().map(|pause| pause.max(asked.unwrap_or_default())) {
                Some(pause) if pause <= LONGEST_PAUSE => sleep(pause).await,
                _ => break why,
            }
        };
        tracing::warn!(service = to.endpoint.origin, why, "a notification was not delivered");
        "failed"
    }

    async fn post(&self, to: &Subscription, message: &[u8], lifetime: Duration) -> anyhow::Result<Response<Incoming>> {
        let _turn = self.requests.acquire().await?;
        let client = self.client.get_or_try_init(async || spawn_blocking(new_client).await?).await?;
        let builder = WebPushBuilder::new(to.endpoint.uri.clone(), to.public_key, to.auth);
        let mut request = builder.with_valid_duration(lifetime).build(message)?.map(Full::from);
        let authorization = self.key().await?.authorization(&to.endpoint.origin, &to.site, clock::now());
        request.headers_mut().insert(header::AUTHORIZATION, authorization.try_into()?);
        // A phone that is saving its battery holds back the less urgent.
        request.headers_mut().insert("urgency", HeaderValue::from_static("high"));
        Ok(timeout(REQUEST_TIMEOUT, client.request(request)).await??)
    }
}

#[allow(deprecated, reason = "the database and NATS use ring too, and one provider is enough")]
fn new_client() -> anyhow::Result<HttpClient> {
    let tls = HttpsConnectorBuilder::new().with_provider_and_native_roots(rustls::crypto::ring::default_provider());
    let connector = tls.context("reading this machine's root certificates")?.https_or_http().enable_http1().build();
    Ok(Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(connector))
}

fn seconds(header: &HeaderValue) -> Option<Duration> {
    header.to_str().ok()?.parse().ok().map(Duration::from_secs)
}
