//! Web Push. A table or circle hands a [`Notification`] to the [`Notifier`] and goes on; other tasks send it.

mod contact;
mod delivery;
mod hosts;
mod key;
mod marks;
mod notification;
mod occasion;
mod request;
mod subscription;

use std::{collections::HashSet, sync::Arc, time::Duration};

use futures_util::{StreamExt, future::join_all, stream};
use pegs_protocol::{Error, ErrorCode, NudgeInfo, Subscribe};
use pegs_table::TokenHash;
use tokio::{sync::mpsc, task::JoinHandle, time::timeout};

pub(crate) use self::{
    contact::parse_contact,
    notification::{Notification, Subject},
    occasion::{CircleSource, Occasion, Sources, TableSource},
};
use self::{delivery::Courier, subscription::Subscription};
use crate::{
    config::PushConfig,
    metrics::Metrics,
    store::{Store, StoreError, StoredSubscription, TokenScope},
};

const QUEUED_JOBS: usize = 1024;
/// Only a few jobs run at once, so that moves don't wait for a database connection.
const JOBS_AT_ONCE: usize = 2;
/// How long the answer to a nudge waits for the push service.
const NUDGE_WAIT: Duration = Duration::from_secs(5);

enum Job {
    Send(Notification),
    /// Delete the subscriptions of these tokens.
    Forget(TokenScope, Vec<TokenHash>),
}

/// The receiving end of a [`Notifier`]'s queue.
pub(crate) struct Jobs(mpsc::Receiver<Job>);

/// Queues work for [`Push`] without waiting. A job is dropped if the queue is full.
#[derive(Clone)]
pub(crate) struct Notifier {
    jobs: mpsc::Sender<Job>,
    metrics: Arc<Metrics>,
}

impl Notifier {
    pub(crate) fn new(metrics: Arc<Metrics>) -> (Self, Jobs) {
        let (jobs, queue) = mpsc::channel(QUEUED_JOBS);
        (Self { jobs, metrics }, Jobs(queue))
    }

    /// A notifier that drops every job.
    #[cfg(test)]
    pub(crate) fn unconnected() -> Self {
        Self::new(Arc::new(Metrics::new())).0
    }

    pub(crate) fn send(&self, notification: Notification) {
        if self.jobs.try_send(Job::Send(notification)).is_err() {
            self.metrics.pushed("dropped");
        }
    }

    /// Deletes the subscriptions of tokens that have been revoked.
    /// If the job is dropped they stay stored, but no notification is addressed to those tokens again.
    pub(crate) fn forget(&self, place: TokenScope, tokens: Vec<TokenHash>) {
        if !tokens.is_empty() {
            self.jobs.try_send(Job::Forget(place, tokens)).ok();
        }
    }
}

/// Checks subscriptions, and sends notifications to them.
pub(crate) struct Push {
    store: Store,
    metrics: Arc<Metrics>,
    /// None if push is turned off.
    courier: Option<Arc<Courier>>,
}

impl Push {
    pub(crate) fn start(
        config: Option<PushConfig>,
        jobs: Jobs,
        sources: Sources,
        store: Store,
        metrics: Arc<Metrics>,
    ) -> Arc<Self> {
        let courier = config.map(|config| Courier::new(config, sources, store.clone(), metrics.clone()));
        let push = Arc::new(Self { store, metrics, courier });
        tokio::spawn(push.clone().work(jobs));
        push
    }

    /// The key that a browser needs in order to subscribe; none if push is turned off.
    pub(crate) async fn public_key(&self) -> Result<Option<String>, StoreError> {
        let Some(courier) = &self.courier else { return Ok(None) };
        Ok(Some(courier.key().await?.public()))
    }

    /// Checks a new subscription. `site` is the address at which the browser reached this server.
    pub(crate) fn check(&self, token: TokenHash, asked: Subscribe, site: String) -> Result<StoredSubscription, Error> {
        let off = || Error::new(ErrorCode::NotAllowed, "this server sends no notifications");
        Subscription::check(token, asked, site, &self.courier.as_ref().ok_or_else(off)?.hosts)
    }

    /// Sends a nudge, and waits briefly to learn whether a push service has accepted it.
    pub(crate) async fn nudge(&self, nudge: Notification) -> Result<NudgeInfo, StoreError> {
        let (nudge, mut sent) = (Arc::new(nudge), false);
        let subscriptions = self.recipients(&nudge).await?;
        // A delivery that takes longer goes on in the background.
        timeout(NUDGE_WAIT, join_all(self.send_to(&subscriptions, &nudge).await?)).await.ok();
        for stored in &subscriptions {
            sent |= marks::was_accepted(&self.store, stored, &nudge).await?;
        }
        Ok(NudgeInfo { subscribed: !subscriptions.is_empty(), sent })
    }

    async fn send(&self, notification: Notification) -> Result<(), StoreError> {
        let subscriptions = self.recipients(&notification).await?;
        self.send_to(&subscriptions, &Arc::new(notification)).await.map(drop)
    }

    async fn recipients(&self, notification: &Notification) -> Result<Vec<StoredSubscription>, StoreError> {
        let Some(courier) = &self.courier else { return Ok(Vec::new()) };
        let mut subscriptions = self.subscriptions_of(notification.place, &notification.to).await?;
        // A circle that is deleted, or can't be read, leaves only the table's own subscriptions.
        if let Some((code, member)) = notification.member
            && let Ok(circle) = courier.sources.circles.current(code).await
        {
            let own = circle.tokens().filter(|&(id, _)| circle.ids_of(id).contains(&member));
            let tokens: Vec<_> = own.map(|(_, token)| token).collect();
            subscriptions.extend(self.subscriptions_of(TokenScope::Circle(code), &tokens).await?);
            subscriptions.sort_by(|a, b| a.endpoint.cmp(&b.endpoint));
        }
        // A device is told once, whoever shares it, and by its seat's subscription if it has one.
        subscriptions.dedup_by(|a, b| a.endpoint == b.endpoint);
        Ok(subscriptions)
    }

    /// Starts a delivery to each subscription that no node has sent this notification to yet.
    async fn send_to(
        &self,
        subscriptions: &[StoredSubscription],
        notification: &Arc<Notification>,
    ) -> Result<Vec<JoinHandle<()>>, StoreError> {
        let mut deliveries = Vec::new();
        for stored in subscriptions {
            if let Some(courier) = &self.courier
                && marks::claim(&self.store, stored, notification).await?
                && let Ok(subscription) = Subscription::read(stored.clone(), &courier.hosts)
            {
                deliveries.extend(courier.dispatch(notification.clone(), subscription));
            }
        }
        Ok(deliveries)
    }

    async fn work(self: Arc<Self>, Jobs(mut queue): Jobs) {
        let jobs = stream::poll_fn(move |context| queue.poll_recv(context));
        jobs.for_each_concurrent(JOBS_AT_ONCE, |job| self.carry_out(job)).await;
    }

    async fn carry_out(&self, job: Job) {
        let done = match job {
            Job::Send(it) => self.send(it).await.inspect_err(|_| self.metrics.pushed("dropped")),
            Job::Forget(place, tokens) => self.forget(place, &tokens).await,
        };
        if let Err(error) = done {
            tracing::debug!(%error, "a push job could not reach the database");
        }
    }

    async fn forget(&self, place: TokenScope, tokens: &[TokenHash]) -> Result<(), StoreError> {
        for stored in self.subscriptions_of(place, tokens).await? {
            self.store.unsubscribe_token(&stored.token).await?;
        }
        Ok(())
    }

    async fn subscriptions_of(
        &self,
        place: TokenScope,
        tokens: &[TokenHash],
    ) -> Result<Vec<StoredSubscription>, StoreError> {
        let tokens: HashSet<String> = tokens.iter().map(TokenHash::to_hex).collect();
        let mut subscriptions = self.store.subscriptions(place).await?;
        subscriptions.retain(|stored| tokens.contains(&stored.token));
        Ok(subscriptions)
    }
}
