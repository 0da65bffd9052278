//! Web Push. Tables and circles hand over a [`Notification`] without waiting; all the rest happens in other tasks.

mod delivery;
mod hosts;
mod key;
mod notification;
mod subscription;

use std::{collections::HashSet, sync::Arc};

use futures_util::{StreamExt, stream};
use pegs_protocol::{Error, ErrorCode, Subscribe};
use pegs_table::TokenHash;
use tokio::sync::mpsc;

use self::{delivery::Courier, subscription::Subscription};
pub(crate) use self::{
    hosts::PushHosts,
    notification::{Notification, Subject},
};
use crate::{
    metrics::Metrics,
    store::{Store, StoreError, StoredSubscription, TokenScope},
};

const QUEUED_JOBS: usize = 1024;
/// Few, so that the database is left to the moves.
const JOBS_AT_ONCE: usize = 2;

enum Job {
    Send(Notification),
    /// These tokens no longer count.
    Forget(TokenScope, Vec<TokenHash>),
}

/// The way to hand over work. What finds the queue full is dropped.
#[derive(Clone)]
pub(crate) struct Notifier {
    jobs: mpsc::Sender<Job>,
    metrics: Arc<Metrics>,
}

impl Notifier {
    /// One whose work goes nowhere.
    #[cfg(test)]
    pub(crate) fn unconnected() -> Self {
        Self { jobs: mpsc::channel(1).0, metrics: Arc::new(Metrics::new()) }
    }

    pub(crate) fn send(&self, notification: Notification) {
        if self.jobs.try_send(Job::Send(notification)).is_err() {
            self.metrics.pushed("dropped");
        }
    }

    /// Deletes the subscriptions of tokens that no longer count. One that is missed is never sent anything.
    pub(crate) fn forget(&self, place: TokenScope, tokens: Vec<TokenHash>) {
        if !tokens.is_empty() {
            self.jobs.try_send(Job::Forget(place, tokens)).ok();
        }
    }
}

/// The subscriptions, and the sending to them.
pub(crate) struct Push {
    store: Store,
    metrics: Arc<Metrics>,
    /// None if push is turned off.
    courier: Option<Arc<Courier>>,
}

impl Push {
    pub(crate) fn start(hosts: Option<PushHosts>, store: Store, metrics: Arc<Metrics>) -> (Arc<Self>, Notifier) {
        let courier = hosts.map(|hosts| Courier::new(hosts, store.clone(), metrics.clone()));
        let push = Arc::new(Self { store, metrics: metrics.clone(), courier });
        let (jobs, queue) = mpsc::channel(QUEUED_JOBS);
        tokio::spawn(push.clone().work(queue));
        (push, Notifier { jobs, metrics })
    }

    /// What a browser subscribes with; none if push is turned off.
    pub(crate) async fn public_key(&self) -> Result<Option<String>, StoreError> {
        let Some(courier) = &self.courier else { return Ok(None) };
        Ok(Some(courier.key().await?.public()))
    }

    /// Checks what a browser sent. `site` is the address that a push service is given as the sender's.
    pub(crate) fn check(&self, token: TokenHash, asked: Subscribe, site: String) -> Result<StoredSubscription, Error> {
        let off = || Error::new(ErrorCode::NotAllowed, "this server sends no notifications");
        Subscription::check(token, asked, site, &self.courier.as_ref().ok_or_else(off)?.hosts)
    }

    /// Starts sending to each subscription that hasn't had this yet, and says whether there is any subscription.
    pub(crate) async fn send(&self, notification: &Notification) -> Result<bool, StoreError> {
        let Some(courier) = &self.courier else { return Ok(false) };
        let mut subscriptions = self.subscriptions_of(notification.place, &notification.to).await?;
        // People who share a device are told once.
        subscriptions.dedup_by(|a, b| a.endpoint == b.endpoint);
        for stored in &subscriptions {
            if self.store.raise_mark(stored, notification.subject.kind(), notification.mark).await?
                && let Ok(subscription) = Subscription::read(stored, &courier.hosts)
            {
                let message = notification.message(&subscription.language);
                courier.dispatch(subscription, message, notification.subject.lifetime());
            }
        }
        Ok(!subscriptions.is_empty())
    }

    async fn work(self: Arc<Self>, mut queue: mpsc::Receiver<Job>) {
        let jobs = stream::poll_fn(move |context| queue.poll_recv(context));
        jobs.for_each_concurrent(JOBS_AT_ONCE, |job| self.carry_out(job)).await;
    }

    async fn carry_out(&self, job: Job) {
        let done = match job {
            Job::Send(it) => self.send(&it).await.map(drop).inspect_err(|_| self.metrics.pushed("dropped")),
            Job::Forget(place, tokens) => self.forget(place, &tokens).await,
        };
        if let Err(error) = done {
            tracing::debug!(%error, "push found the database away");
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
