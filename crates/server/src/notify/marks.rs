//! How the nodes agree on what a subscription has been sent.
//!
//! A notification's mark is a number that only rises, such as a turn's id. For each kind of notification, a
//! subscription stores the mark of the latest one.

use super::notification::{NUDGE, Notification, Subject};
use crate::store::{Store, StoreError, StoredSubscription};

/// Stored like a kind of notification. Its mark is that of the latest nudge that the push service accepted.
const ACCEPTED_NUDGE: &str = "accepted nudge";

/// Stores the notification's mark. Only the first node to do so gets `true`, and that node sends the message.
pub(super) async fn claim(store: &Store, to: &StoredSubscription, it: &Notification) -> Result<bool, StoreError> {
    store.raise_mark(to, &it.mark_name(it.subject.kind(), to), it.mark).await
}

/// Whether the subscription still exists, and no newer notification with the same topic has been claimed for it.
pub(super) async fn is_latest(store: &Store, to: &StoredSubscription, it: &Notification) -> Result<bool, StoreError> {
    if matches!(it.subject, Subject::Turn { .. }) && store.mark(to, &it.mark_name(NUDGE, to)).await? >= Some(it.mark) {
        return Ok(false);
    }
    Ok(store.mark(to, &it.mark_name(it.subject.kind(), to)).await? == Some(it.mark))
}

/// Records that the service accepted a nudge, so that any node can tell the next player who presses Nudge.
pub(super) async fn note_accepted(store: &Store, to: &StoredSubscription, it: &Notification) -> Result<(), StoreError> {
    if matches!(it.subject, Subject::Nudge { .. }) {
        store.raise_mark(to, &it.mark_name(ACCEPTED_NUDGE, to), it.mark).await?;
    }
    Ok(())
}

pub(super) async fn was_accepted(
    store: &Store,
    to: &StoredSubscription,
    nudge: &Notification,
) -> Result<bool, StoreError> {
    Ok(store.mark(to, &nudge.mark_name(ACCEPTED_NUDGE, to)).await? >= Some(nudge.mark))
}
